tablut_library(analysis USES records solver)
