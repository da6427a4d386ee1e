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
"{title} (known)": "{title}（已知）"

# Punctuation
"{label}: {text}": "{label}：{text}"
"{phrase}.": "{phrase}。"
": ": ：
", ": ，
" (": （
")": ）

# Conclusions
No discrepancies: 未发现差异
No new discrepancies: 未发现新的差异
"{n:discrepancy|discrepancies}": "发现 {n:,} 处差异"
"{n:new discrepancy|new discrepancies}": "发现 {n:,} 处新的差异"
"{found}, of which {n:fails|fail} the run": "{found}，其中 {n:,} 处导致检查不通过"
"{found}, set not to fail the run": "{found}，按设置仅作警告"
"{found}, but {n:file|files} could not be checked": "{found}，但有 {n:,} 个文件未能核查"
"{n:statement|statements} in {files:document|documents}": "{files:,} 篇文档，共 {n:,} 条说法"
"{n:check|checks} in {files:file|files}": "{files:,} 个文件，共 {n:,} 项检查"
No statements to check: 没有可核查的说法
No statement could be decided: 没有一条说法能够判定
"Nothing in {n:document|documents} could be checked against the code.": "{n:,} 篇文档中没有可对照代码核查的内容。"
No documents were checked.: 未核查任何文档。
"{n:,} decided{breakdown}": "已判定 {n:,} 条{breakdown}"
"{n:,} left open{breakdown}": "未决 {n:,} 条{breakdown}"
"{counted} Of these, {n:was|were} known before.": "{counted}其中 {n:,} 条此前已知。"
"{n:,} more ignored": "另有 {n:,} 条已忽略"
" ({breakdown})": "（{breakdown}）"
"{n:holds|hold}": "成立 {n:,}"
"{n:depends|depend}": "视假设而定 {n:,}"
"{n:,} unchanged": "引用后未改动 {n:,}"
"the same cause in {n:more place|more places}:": "同一原因另见 {n:,} 处："
"{n:,} {verdict}": "{verdict} {n:,}"
"{safe:,} can be fixed by forensics check --fix.": "forensics check --fix 可自动修正 {safe:,} 处。"
"{unsafe:,} can be fixed by forensics check --unsafe-fixes.": "forensics check --unsafe-fixes 可修正 {unsafe:,} 处。"
"{safe:,} can be fixed by forensics check --fix, and {unsafe:,} more with --unsafe-fixes.": "forensics check --fix 可自动修正 {safe:,} 处，加上 --unsafe-fixes 可再修正 {unsafe:,} 处。"
"{old} with {new}": "{old} 改为 {new}"
"--fix replaces {edits}.": "--fix 会把 {edits}。"
"--unsafe-fixes replaces {edits}.": "--unsafe-fixes 会把 {edits}。"
"The change touches the code behind {n:citation|citations}.": "本次改动触及了 {n:,} 处引用所指的代码。"
"Nothing changed: {n:file is|files are} identical.": "没有改动：{n:,} 个文件完全相同。"
none introduced: 没有新引入
"{n:,} introduced": "新引入 {n:,} 处"
"{n:,} fixed": "已修复 {n:,} 处"
"{n:,} left as before": "改动前已存在 {n:,} 处"
"{n:check|checks} undecided": "另有 {n:,} 项检查未能判定"

# Limits
"… and {n:,} more, which --verbose lists": "另有 {n:,} 项，可用 --verbose 列出"
"… and {n} more, which --verbose lists": "另有 {n} 项，可用 --verbose 列出"
"and {n:,} more": "及另外 {n:,} 项"
"… and {n:more line|more lines}": "……另有 {n:,} 行"
"These hold, and only --verbose lists them: {counts}.": "以下说法均成立，可用 --verbose 列出：{counts}。"
"{rule} {n:,}": "{rule} {n:,} 条"
the statements that hold: 成立的说法
"GitHub shows {shown} annotations of each level. The log and the job summary have {unseen:,} more.": "GitHub 每个级别只显示 {shown} 条注解，其余 {unseen:,} 条见日志和作业摘要。"
"GitHub accepts {limit:,} results in a run. Results left out: {cut:,}.": "GitHub 每次运行最多接受 {limit:,} 条结果，另有 {cut:,} 条未列出。"
"{n} more left out for size.": "限于篇幅，另有 {n} 项未列出。"
"{n} more lines left out for size. forensics diff shows them all.": "限于篇幅，另有 {n} 行未列出，可用 forensics diff 查看全部。"
The source is left out for size. forensics check --explain shows it.: 限于篇幅，此处未附源码，可用 forensics check --explain 查看。
"Parts of this report are left out to fit {limit} characters. --format html and --format json have them.": "为了不超过 {limit} 个字符，本报告有所删节。完整内容见 --format html 或 --format json。"

# Sections
Fact check: 事实核查
Kernel scan: Kernel 扫描
Review of the change: 改动评审
"{title} {old} → {new}": "{title} {old} → {new}"
Not checked: 未能核查
Discrepancy table: 差异表
Remarks: 备注
The change: 改动内容
Kernel hazards: Kernel 隐患
Model evidence: 模型证据
Paragraphs whose code changed: 所引代码有改动的段落
Provenance: 来源与复现

# The table
What was stated, and where: 既有说法（出处）
What was found: 实查结果
Verdict: 判定
Known before: 此前已知
Left unverified: 未能证实
Confirmed: 已证实
The document says: 文档原文
Path: 路径
Source: 源码
Evidence: 依据
Rule: 规则
Fix: 修正
See also: 另见
"Row {n}": "第 {n} 条"
Needs attention: 需关注
All: 全部
All documents: 全部文档
Document: 文档
Search the rows: 搜索条目
"{n} more with this cause": "同一原因另有 {n} 条"
Also at: 另见
Link to this row: 本条的链接
Open all: 全部展开
Close all: 全部收起
Show more: 显示更多
"Showing {shown} of {total}.": "共 {total} 条，显示 {shown} 条。"

# Kinds of evidence
the history in git: git 历史
the commit that changed it: 改动它的提交
the name beside the citation: 引用旁的符号名
the quoted code: 摘录的代码
the words of the sentence: 句中的用词
the citations around it: 前后的引用
the length of the file: 文件的行数
a cited record: 所引记录
a calculation: 计算
the output, worked out again: 重新算出的输出
the measured change: 实测的改动
the byte model: 字节模型

# The later sections
File: 文件
Status: 状态
Figures: 统计
Changed lines: 改动的行
Line map: 行号映射
Identical files: 完全相同的文件
Introduced by this change: 本次改动引入
Fixed by this change: 本次改动修复
Left as before: 改动前已存在
"Run {n}": "推演 {n}"
These results come from a model of memory under the stated assumptions. None is a measurement.: 以下结果由内存模型在所列假设下推演得出，均非实测。
The code that these cite was edited, so see that their words still fit it.: 这些段落引用的代码已被修改，请确认文字仍与代码相符。
Version: 版本
Model assumptions: 模型假设
To reproduce: 复现命令
Kernel hazards fixed: 已修复的 Kernel 隐患
Kernel hazards left as before: 改动前已存在的 Kernel 隐患
Kernel checks undecided: 未能判定的 Kernel 检查
Undecided: 未能判定

# Old debt
older: 原有
Older than this change: 改动前已有
These were already wrong before the change. --since keeps them from failing the run.: 这些差异在改动前就已存在。加上 --since 后，它们不再导致检查不通过。
"{found}; {n:older one fails|older ones fail} the run": "{found}；{n:,} 处原有差异导致检查不通过"

# The outline, and what was left behind
Outline: 改动概要
Left behind: 遗留问题
All definitions: 全部定义
new signature: 签名有变
added to the tests: 测试中新增
tests changed in: 改动的测试文件
"{found}; {n:place|places} left behind": "{found}；有 {n:,} 处遗留问题"
"the code that was changed at {fixed} has {n:copy|copies}": "{fixed} 处的代码已修改，但还有 {n:,} 处相同的代码未改"
