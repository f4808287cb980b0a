# What runs inside a captured program.
passlens_library(journal PUBLIC archive REUSE plain_headers)
