tablut_library(exchange USES models)
