subdir('lib')
subdir('screen')
subdir('keeper')
subdir('engine')
