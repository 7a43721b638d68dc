var a=1
