# Verdicts
holds: 成立
moved: 已移位
refuted: 不成立
depends: 视假设而定
second-hand: 二手
unverified: 未证实
warning: 警告
known: 已知
error: 错误
note: 提示
re-read: 需重读
"{verdict}: {stated}": "{verdict}：{stated}"
"{title} (known)": "{title}（已知）"

# Conclusions
"{headline}.": "{headline}。"
No discrepancies: 未发现差异
No new discrepancies: 未发现新的差异
"{n:discrepancy|discrepancies}": "发现 {n:,} 处差异"
"{found} ({n:warning|warnings})": "{found}（其中 {n:,} 处仅作警告）"
"{found}, but {n:file|files} could not be checked": "{found}，但有 {n:,} 个文件未能核查"
"{n:statement|statements} in {files:document|documents}": "{files:,} 篇文档，共 {n:,} 条说法"
"{n:check|checks} in {files:file|files}": "{files:,} 个文件，共 {n:,} 项检查"
No documents were checked.: 未核查任何文档。
"{n:,} decided{breakdown}": "已判定 {n:,} 条{breakdown}"
"{n:,} left open{breakdown}": "未决 {n:,} 条{breakdown}"
"{n:,} known before": "{n:,} 条此前已知"
"{n:,} more ignored": "另有 {n:,} 条已忽略"
"{found}: {parts}.": "{found}：{parts}。"
" ({breakdown})": "（{breakdown}）"
"{n:holds|hold}": "成立 {n:,}"
"{n:depends|depend}": "视假设而定 {n:,}"
"{n:,} {verdict}": "{verdict} {n:,}"
"{so_far}, {item}": "{so_far}，{item}"
"forensics check --fix mends {safe:,}.": "forensics check --fix 可自动修正 {safe:,} 处。"
"forensics check --fix --unsafe-fixes mends {unsafe:,}.": "forensics check --fix --unsafe-fixes 可修正 {unsafe:,} 处。"
"forensics check --fix mends {safe:,}, and {unsafe:,} more with --unsafe-fixes.": "forensics check --fix 可自动修正 {safe:,} 处，加上 --unsafe-fixes 可再修正 {unsafe:,} 处。"
"{old} with {new}": "{old} 改为 {new}"
"--fix replaces {edits}.": "--fix 会把 {edits}。"
"--fix --unsafe-fixes replaces {edits}.": "--fix --unsafe-fixes 会把 {edits}。"
"The change touches the code behind {n:citation|citations}.": "本次改动触及了 {n:,} 处引用所指的代码。"
"Nothing changed: {n:file is|files are} identical.": "没有改动：{n:,} 个文件完全相同。"
"{files:file|files} changed and {unchanged:,} identical: {hunks:hunk|hunks}, −{removed:,} +{added:,}.": "{files:,} 个文件有改动，{unchanged:,} 个完全相同：{hunks:,} 个改动块，−{removed:,} +{added:,}。"
"Kernel hazards: {introduced:,} introduced, {fixed:,} fixed, {left:,} left as before, {open:,} undecided.": "Kernel 隐患：新引入 {introduced:,} 处，已修复 {fixed:,} 处，遗留 {left:,} 处，未能判定 {open:,} 处。"

# Limits
"and {n:,} more, which --verbose lists": "另有 {n:,} 项，可用 --verbose 列出"
"GitHub shows {shown} annotations of each level. The log and the job summary have {unseen:,} more.": "GitHub 每个级别只显示 {shown} 条注解，其余 {unseen:,} 条见日志和作业摘要。"
"{cut:,} more results are left out, because GitHub accepts {limit:,} in a run.": "GitHub 每次运行最多接受 {limit:,} 条结果，另有 {cut:,} 条未列出。"
