libpq = dependency('libpq', include_type: 'system')
sodium = dependency('libsodium', include_type: 'system')

subdir('store')
subdir('courier')
subdir('worker')
subdir('supervisor')
subdir('cli')
