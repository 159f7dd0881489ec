"""The subcommands of `sss`. They read options and print results, and leave the work to the other packages."""
