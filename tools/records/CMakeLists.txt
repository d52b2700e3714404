tablut_library(records USES run_data)
