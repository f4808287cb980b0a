#include <QApplication>

#include <gtest/gtest.h>

#include "qt/application.hpp"
#include "qt/theme.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
    passlens::prepare_qt();
    const QApplication application(argc, argv);
    passlens::apply_theme(true);
    return RUN_ALL_TESTS();
}
