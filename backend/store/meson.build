store = declare_dependency(
  link_with: static_library('store', 'db.c', 'migrate.c', 'secrets.c',
    dependencies: [ptyd_lib, libpq, sodium]),
  dependencies: [ptyd_lib, libpq, sodium])
