tablut_library(core USES base)
