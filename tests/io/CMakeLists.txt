escm_test(io_tests FOLDERS . LINK escm_io)
