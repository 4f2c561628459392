escm_test(video_tests FOLDERS . LINK escm_video)
