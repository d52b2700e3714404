tablut_library(training PARTS config selfplay learner cluster USES run_data)
