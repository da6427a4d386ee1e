"this ignore comment hides nothing; remove it": 这条 ignore 注释没有屏蔽任何问题，可以删除
"{count:entry|entries} of {name} no longer needed; --write-baseline drops what is fixed": "{name} 中有 {count} 条记录已不再需要；用 --write-baseline 可移除已修复的记录"
