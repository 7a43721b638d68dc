"""The director's page. Only `main`, `page` and the end of `link` touch the browser.

- The venue: `venue` is its format, `bundle` adds its files, and `staging` makes the scene of a
  moment. `arranging` changes it, as `workbench` is told to on the `plan`.
- Asking: `asking` holds the running shots, `editor` and `posing` change their examples, `shooting`
  starts and saves them, and `library` is their format.
- The answer: `analysis` keeps it fresh, and `desk` cuts by it.
- `console` holds all of these. `views` show it; `keys`, `intake` and `keeping` act on it.
"""
