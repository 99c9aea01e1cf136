image: postgres:15
# Version 2 of the app needs a new column.
appVersion: 1
