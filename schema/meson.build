install_subdir(meson.current_source_dir(), install_dir: 'share', exclude_files: ['meson.build'])
