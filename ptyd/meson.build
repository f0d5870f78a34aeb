subdir('lib')
subdir('screen')
