# Overlap
"source and destination are in different buffers": "源和目的位于不同的缓冲区"
"source and destination are apart in one buffer": "源和目的在同一缓冲区内，但互不重叠"
"the writes never get ahead of the reads": "写入始终不会超前于读取"
"it fits in one repeat, which reads before it writes": "一个 repeat 即可完成，而 repeat 内先读后写"
"an operand could not be traced to a buffer": "无法追溯某个操作数所在的缓冲区"
"source and destination share a buffer, at offsets that could not be traced": "源和目的共用缓冲区，但无法追溯其偏移"
"source and destination share a buffer, with strides that are not modelled": "源和目的共用缓冲区，但其步长不在模型范围内"
"source and destination share a buffer, and an element type is not known": "源和目的共用缓冲区，但元素类型未知"
"it converts in place, which is safe only if {destination} is no wider than {source} or it takes one repeat": "原地转换：仅当 {destination} 不宽于 {source}，或一个 repeat 即可完成时才安全"
"source and destination share {buffer}; it is safe if {condition}": "源和目的共用 {buffer}；满足 {condition} 时安全"
"{witness}: element {first} is lost": "{witness}：元素 {first} 丢失"
"{witness}: {total} elements are lost, from {first} on": "{witness}：自元素 {first} 起，共 {total} 个元素丢失"
"it widens {source} to {destination} in place in {buffer}, so a repeat overwrites input of the later ones": "在 {buffer} 中把 {source} 原地加宽为 {destination}，前面的 repeat 会覆盖后面尚未读取的输入"
"source and destination start {distance} bytes apart in {buffer}, and the writes reach unread input": "源和目的在 {buffer} 中的起点相距 {distance} 字节，写入会覆盖尚未读取的输入"
"{instruction} may not share memory with its source, and both are in {buffer}, {distance} bytes apart": "{instruction} 的源和目的不得重叠，而两者都在 {buffer} 中，起点相距 {distance} 字节"
"its offsets seem to stay within each block; it is safe if they do and the chip tolerates a Gather in place": "偏移看起来都落在各自的块内；若确实如此且芯片允许原地 Gather，则是安全的"

# Lengths, starts and ends
"it moves whole blocks": "搬运的是整块"
"the source does not settle its length": "仅凭源码无法确定搬运长度"
"it asks for {length} bytes, so the last {left} are never moved": "请求搬运 {length} 字节，末尾的 {left} 字节不会被搬运"
"it starts on a block boundary": "起始地址按块对齐"
"the source does not settle where it starts": "仅凭源码无法确定起始地址"
"an operand starts at byte {offset} of {buffer}, {past} past a block boundary": "操作数从 {buffer} 的第 {offset} 字节开始，偏离块边界 {past} 字节"
"it goes up to byte {end} of {buffer}, which has {size}": "访问到 {buffer} 的第 {end} 字节，而它只有 {size} 字节"
"it is safe unless the chip that this code is for is built with {types}, where {fault}": "只要这段代码所针对的芯片不以 {types} 编译就是安全的；否则{fault}"
"it is safe unless the host picks this tiling key for {types}, where {fault}": "只要 host 不为 {types} 选用此 tiling key 就是安全的；否则{fault}"

# Coverage and evidence
"no path that could be followed reaches it": "可追踪的路径都不会执行到这里"
"the operator is too large to follow every path to it": "算子过大，无法追踪到达这里的所有路径"
"The instruction": "该指令"
"passed as {name}": "作为参数 {name} 传入"

# Claims
"the source does not settle whether the buffer is free": "仅凭源码无法确定该缓冲区是否空闲"
"the source does not settle whether the buffer is large enough": "仅凭源码无法确定该缓冲区是否够大"
"{snapshot} has no kernel there": "{snapshot} 在该处没有 kernel"
