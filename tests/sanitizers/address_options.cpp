extern "C" const char* __asan_default_options() {
    return "exitcode=86:"                 // 1 means that passlens found a difference.
           "verify_asan_link_order=0:"    // Oclgrind preloads itself.
           "new_delete_type_mismatch=0:"  // Oclgrind deletes an image as if it were a buffer.
           "use_sigaltstack=0:"           // PoCL's LLVM replaces that stack, which the sanitizer then fails to free.
           "handle_segv=0";               // Some tests crash a worker on purpose. Any other crash fails its test.
}
