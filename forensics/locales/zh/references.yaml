"{path} is in the tree": "{path} 存在"
"{path} has this heading": "{path} 中有此标题"
"{path} has this target": "{path} 中有此目标"
"{path} has these lines": "{path} 中有这些行"
"the code has this name": 代码中有此名称
"the code has this flag": 代码中有此选项
"the code has this variable": 代码中有此变量
"{reason}; the only file of that name is {path}": "{reason}；同名的文件只有 {path}"
"{old} became {new} in {change}": "{old} 已在 {change} 中改为 {new}"
"{old} was removed in {change}": "{old} 已在 {change} 中删除"
"{name} moved from {old} to {new} in {change}": "{name} 已在 {change} 中从 {old} 移到 {new}"
"an uncommitted change": 未提交的改动
"{name} is {value} in {place}": "{place} 中 {name} 的值为 {value}"
"{now}; it changed in {change}": "{now}；该值在 {change} 中被修改"
"this copy of {path} has been out of date since {change}": "这段摘自 {path} 的代码自 {change} 起已过时"
"this is not here now, and the clone's history is too short to say if it was": 现在找不到它，而此克隆的历史太短，无法判断它是否存在过
"What the code has now": 代码的现状
