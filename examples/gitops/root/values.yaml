# Each becomes an Application, with these keys in its source.
apps:
  login:
    path: charts/login
  search:
    path: search
  shop:
    path: charts/shop
