escm_test(session_tests FOLDERS . LINK escm_model)
