"the comments of these files were not read, as they are too large or are not UTF-8 text": 这些文件过大或不是 UTF-8 文本，因此未读取其中的注释
