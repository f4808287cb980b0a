#include <random>

#include "handmade.hpp"

// What the small kernels cannot set up: permissions, sub-buffers and images. And generated kernels.
namespace passlens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class MemoryRules : public Handmade {
protected:
    /// One launch of `k` over 8 work-items, in place of any before it.
    std::vector<std::string> faults_in(const Source& source, std::vector<Argument> arguments) {
        recording.programs = {source};
        recording.launches = {{.kernel = "k", .global = {8}, .local = {8}, .arguments = std::move(arguments)}};
        recording.commands = {{Enqueue{0}}};
        const Replay replay = check();
        EXPECT_EQ(replay.unfinished, "");
        return faults_of(replay);
    }

    static Source opencl(const std::string& body, const std::string& parameters = "global int* a, global int* b") {
        return {"k.cl", fmt::format("kernel void k({}) {{ int x = get_global_id(0); {} }}", parameters, body)};
    }

    int add_zeros(const std::string& name, Permission permission = Permission::read_write) {
        const int number = add_ints(name, 64, std::vector<int>(64));
        recording.allocations[number].permission = permission;
        return number;
    }

    int add_image(const std::string& name, bool is_written) {
        return recording.add({.name = name,
                              .layout = {Scalar::i32, 1, 8, 2, 32},
                              .contents = Bytes(is_written ? 64 : 0),
                              .image = ImageKind::plane});
    }
};

TEST_F(MemoryRules, ABufferIsUsedOnlyAsItWasMade) {
    const int in = add_zeros("in", Permission::read_only);
    const int out = add_zeros("out", Permission::write_only);
    const std::vector both{buffer(in), buffer(out)};
    EXPECT_THAT(faults_in(opencl("b[x] = a[x]; ((global int4*)b)[x + 2].y = 1;"), both), IsEmpty());
    EXPECT_THAT(faults_in(opencl("((global int4*)b)[x].wzyx = a[x];"), both), IsEmpty());
    EXPECT_THAT(faults_in(opencl("b[x] += 1;"), both), ElementsAre("undefined-use out k.cl:1"));
    EXPECT_THAT(faults_in(opencl("a[x] = 1;"), both), ElementsAre("undefined-use in k.cl:1"));
    EXPECT_THAT(faults_in(opencl("atomic_inc(a);"), both), ElementsAre("undefined-use in k.cl:1"));
    EXPECT_THAT(faults_in(opencl("a[x] = 1;"), {buffer(add_part("part", in, 32, 8)), buffer(out)}),
                ElementsAre("undefined-use part k.cl:1"));
}

TEST_F(MemoryRules, ASubBufferIsAsAlignedAsItsOffset) {
    const int whole = add_zeros("whole");
    const std::vector skewed{buffer(add_part("part", whole, 3, 40)), buffer(add_zeros("out"))};
    EXPECT_THAT(faults_in(opencl("b[x] = ((global int4*)a)[x].x;"), skewed), ElementsAre("misaligned part k.cl:1"));
    EXPECT_THAT(faults_in(opencl("b[x] = ((global int4*)(a + 1))[x].x + a[39];"), skewed), IsEmpty());
    EXPECT_THAT(faults_in(opencl("if ((size_t)a % 16 == 0) b[x] = ((global int4*)a)[x].x;"), skewed), IsEmpty());
    EXPECT_THAT(faults_in(opencl("b[x] = a[x - 1];"), skewed), ElementsAre("out-of-bounds part k.cl:1"));
}

TEST_F(MemoryRules, RestrictedSubBuffersAliasWhereTheyOverlap) {
    const int whole = add_zeros("whole");
    const Source source = opencl("b[x] = 1; barrier(CLK_GLOBAL_MEM_FENCE); b[x] = a[x];",
                                 "global int* restrict a, global int* restrict b");
    const Argument first = buffer(add_part("first", whole, 0, 16));
    EXPECT_THAT(faults_in(source, {first, buffer(add_part("next", whole, 8, 8))}), IsEmpty());
    EXPECT_THAT(faults_in(source, {first, buffer(add_part("same", whole, 0, 8))}),
                ElementsAre(testing::StartsWith("undefined-use")));
}

TEST_F(MemoryRules, WhatIsReadAsConstantIsNotWrittenAsGlobal) {
    const Argument global = buffer(add_zeros("both"));
    Argument constant = global;
    constant.in_constant_memory = true;
    const std::string parameters = "constant int* a, global int* b";
    EXPECT_THAT(faults_in(opencl("b[x] = a[x];", parameters), {constant, global}),
                ElementsAre("undefined-use both k.cl:1"));
    EXPECT_THAT(faults_in(opencl("b[x] = a[x + 8];", parameters), {constant, global}), IsEmpty());
}

TEST_F(MemoryRules, AnImageIsNotReadWhereTheLaunchWritesIt) {
    const Argument image{ParameterKind::image, add_image("image", true)};
    const auto copy_to_row = [](int row) {
        return opencl(fmt::format("write_imagei(b, (int2)(x, {}), read_imagei(a, (int2)(x, 0)));", row),
                      "read_only image2d_t a, write_only image2d_t b");
    };
    EXPECT_THAT(faults_in(copy_to_row(0), {image, image}), ElementsAre("undefined-use image k.cl:1"));
    EXPECT_THAT(faults_in(copy_to_row(1), {image, image}), IsEmpty());
}

TEST_F(MemoryRules, UnwrittenTexelsAndChannelsCountWhereTheyAreKept) {
    const std::vector<Argument> images{{ParameterKind::image, add_image("blank", false)},
                                       {ParameterKind::image, add_image("out", false)}};
    const auto write = [](const std::string& body) {
        return opencl(body + " write_imagei(b, (int2)(x, 0), v);", "read_only image2d_t a, write_only image2d_t b");
    };
    EXPECT_THAT(faults_in(write("int4 v = read_imagei(a, (int2)(x, 0));"), images),
                ElementsAre("unwritten-read blank k.cl:1"));
    EXPECT_THAT(faults_in(write("int4 v = read_imagei(a, (int2)(x, 0)); v.x = 1;"), images), IsEmpty());
    EXPECT_THAT(faults_in(write("int4 v; v.y = 1;"), images), ElementsAre("unwritten-read v k.cl:1"));
}

/// An expression in `u`, as text and as its value for each of 256 values of `u`.
struct Expression {
    std::string text;
    std::array<uint32_t, 256> values{};

    static Expression random(std::mt19937& dice, int depth) {
        if (depth == 0) return leaf(dice);
        const Expression left = random(dice, depth - 1);
        const Expression right = random(dice, static_cast<int>(dice() % depth));
        constexpr std::string_view forms[] = {"({} & {})", "({} | {})",  "({} ^ {})",  "({} + {})",
                                              "({} * {})", "({} << {})", "({} >> {})", "(uint)({} == {})"};
        const size_t form = dice() % std::size(forms);
        Expression whole{fmt::format(fmt::runtime(forms[form]), left.text, right.text)};
        for (size_t u = 0; u < 256; ++u) {
            const uint32_t a = left.values[u];
            const uint32_t b = right.values[u];
            whole.values[u] =
                std::array{a & b, a | b, a ^ b, a + b, a * b, a << b % 32, a >> b % 32, a == b ? 1U : 0U}[form];
        }
        return whole;
    }

    static Expression leaf(std::mt19937& dice) {
        constexpr uint32_t numbers[] = {0, 1, 4, 8, 0xf0, 0xff, 0xff00};
        const uint32_t number = numbers[dice() % std::size(numbers)];
        const bool is_unwritten = dice() % 3 == 0;
        Expression made{is_unwritten ? "(uint)*u" : fmt::format("{}u", number)};
        for (uint32_t u = 0; u < 256; ++u) made.values[u] = is_unwritten ? u : number;
        return made;
    }
};

TEST_F(MemoryRules, AReadIsAFaultIfAnyValueOfItChangesWhatIsStored) {
    std::mt19937 dice(1);
    std::vector<Expression> expressions;
    std::string body;
    while (expressions.size() < 60)
        body += fmt::format("\nb[x] = {};", expressions.emplace_back(Expression::random(dice, 3)).text);
    const std::vector<std::string> faults =
        faults_in(opencl(body, "global uchar* u, global uint* b"), {buffer(add_ints("u", 1)), buffer(add_zeros("b"))});
    int changing = 0;
    int excused = 0;
    for (int line = 2; const Expression& expression : expressions) {
        const bool is_fault = std::ranges::count(faults, fmt::format("unwritten-read u k.cl:{}", line++)) > 0;
        const bool changes = std::ranges::count(expression.values, expression.values[0]) != 256;
        EXPECT_TRUE(is_fault || !changes) << expression.text;
        changing += changes ? 1 : 0;
        excused += !is_fault && expression.text.find("*u") != std::string::npos ? 1 : 0;
    }
    EXPECT_GE(changing, 10);
    EXPECT_GE(excused, 5);
}

TEST_F(MemoryRules, AnAccessIsMisalignedExactlyIfSomeAddressIs) {
    std::mt19937 dice(2);
    std::string body;
    std::vector<std::string> wanted;
    for (int line = 2; line < 80; ++line) {
        constexpr std::string_view types[] = {"short", "int", "int2", "int4"};
        constexpr int steps[] = {0, 2, 4, 6, 8, 16};
        const size_t type = dice() % std::size(types);
        const int step = steps[dice() % std::size(steps)];
        const int start = steps[dice() % std::size(steps)];
        body += fmt::format("\n*(global {}*)((global char*)a + x * {} + {} + b[x]) = 0;", types[type], step, start);
        if (line % 2 == 0) body.erase(body.rfind(" + b[x]"), 7);  // Then it may be proved right.
        if ((step | start) % (2 << type) != 0) wanted.push_back(fmt::format("misaligned a k.cl:{}", line));
    }
    EXPECT_THAT(faults_in(opencl(body), {buffer(add_zeros("a")), buffer(add_zeros("b"))}),
                testing::UnorderedElementsAreArray(wanted));
}

}  // namespace
}  // namespace passlens
