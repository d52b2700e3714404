tablut_library(arena PARTS baseline USES analysis)
