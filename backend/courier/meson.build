executable('cterm-courier', 'main.c', dependencies: store, install: true, install_dir: libexec)
