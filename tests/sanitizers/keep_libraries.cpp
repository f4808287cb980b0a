// Mesa's driver is unloaded before leaks are counted, which would make its globals look leaked, and by nobody.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
