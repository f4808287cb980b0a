// Small OpenACC programs, chosen by the first argument. With a second, each is mended and must compute the right values.
// A line that ends in "SCENE finds RULE" is the one finding of the unmended scene.
#include <openacc.h>

#include <fcntl.h>
#include <unistd.h>

#include <cassert>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr int rows = 6, cols = 10, step = 16, n = rows * step;
bool mended;
std::vector<int> input(n), output(n);
int *in = input.data(), *out = output.data();

void expect_doubled() {
    for (int i = 0; i < n; ++i) assert(out[i] == 2 * (i + 1));
}

void double_present() {
#pragma acc parallel loop present(in[0:n], out[0:n])
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
}

void doubling() {
#pragma acc data copyin(in[0:n]) copyout(out[0:n])
    double_present();
}

struct Header {
    int rows, step;
    int* data;
};

void header() {
    Header from{rows, step, in};
#pragma acc enter data copyin(from)
#pragma acc enter data copyin(from.data[0:n]) if(mended)
    for (int pass = 0; pass < 3; ++pass) {
#pragma acc parallel loop present(from) copyout(out[0:n])
        for (int i = 0; i < n; ++i) out[i] = 2 * from.data[i];  // header finds acc-shallow-copy
    }
#pragma acc exit data delete(from.data[0:n]) if(mended)
#pragma acc exit data copyout(from)
    assert(from.data == in && !acc_is_present(&from, sizeof from));
    expect_doubled();
}

void rows_first() {
    Header from{rows, step, in};
#pragma acc enter data copyin(from.data[0:n])
#pragma acc enter data copyin(from)
    if (mended) acc_attach(reinterpret_cast<void**>(&from.data));
#pragma acc parallel loop present(from) copyout(out[0:n])
    for (int i = 0; i < n; ++i) out[i] = 2 * from.data[i];  // rows_first finds acc-shallow-copy
    expect_doubled();
}

void bare_pointer() {
    int *from = in, *to = out;
    if (mended) acc_copyin(in, n * sizeof(int));
#pragma acc kernels copyout(to[0:n])
    for (int i = 0; i < n; ++i) to[i] = 2 * from[i];  // bare_pointer finds acc-host-pointer
    expect_doubled();
}

void device_pointer() {
    int* own = static_cast<int*>(acc_malloc(n * sizeof(int)));
#pragma acc parallel loop deviceptr(own) copyin(in[0:n])
    for (int i = 0; i < n; ++i) own[i] = 2 * in[i];
    if (mended) acc_memcpy_from_device(out, own, n * sizeof(int));
    if (!mended) std::memcpy(out, own, n * sizeof(int));  // device_pointer finds acc-device-pointer
    acc_free(own);
    expect_doubled();
}

void host_data() {
    int* from = in;
    int first = 0;
#pragma acc data copyin(from[0:n])
#pragma acc host_data use_device(from)
    if (mended)
        acc_memcpy_from_device(&first, from, sizeof first);
    else
        first = from[0];  // host_data finds acc-device-pointer
    assert(first == 1);
    doubling();
}

void by_columns() {
    const int size = rows * (mended ? step : cols);
#pragma acc parallel loop collapse(2) copyin(in[0:size]) copy(out[0:size])
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < cols; ++x) out[y * step + x] = 2 * in[y * step + x];  // by_columns finds acc-outside-clause
    assert(!mended || out[(rows - 1) * step] == 2 * in[(rows - 1) * step]);
}

void section() {
    const int first = mended ? 4 : 5;
    int sum = 0;
#pragma acc parallel loop copyin(in[first:8]) reduction(+:sum)
    for (int i = 4; i < 12; ++i) sum += in[i];  // section finds acc-outside-clause
    assert(!mended || sum == 68);
}

void deleted() {
    int* own = static_cast<int*>(acc_copyin(in, n * sizeof(int)));
    if (!mended) acc_delete(in, n * sizeof(int));
#pragma acc parallel loop deviceptr(own) copyout(out[0:n])
    for (int i = 0; i < n; ++i) out[i] = 2 * own[i];  // deleted finds acc-deleted
    if (mended) expect_doubled();
}

void partly() {
    acc_copyin(in, (mended ? n : n - 1) * sizeof(int));
#pragma acc data copyin(in[0:n]) copyout(out[0:n])  // partly finds acc-partly-present
    double_present();
    expect_doubled();
}

void counts() {
    for (int times = 0; times < 3; ++times) {
#pragma acc enter data copyin(in[0:n])
    }
#pragma acc exit data delete(in[0:n])
#pragma acc exit data delete(in[0:n]) finalize if(!mended)
#pragma acc update device(in[0:n]) if_present
#pragma acc serial present(in[0:n]) copyout(out[0:n])  // counts finds acc-not-present
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
    expect_doubled();
}

void created() {
#pragma acc data create(in[0:n]) copyout(out[0:n])
    {
#pragma acc update device(in[0:n]) if(mended)
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) out[i] = 2 * in[i];  // created finds acc-unwritten-read
    }
    if (mended) expect_doubled();
}

void short_loop() {
    struct Padded {
        char small;
        double large;
    } padded[4];
    const int count = mended ? 4 : 3;
#pragma acc parallel loop copyout(padded)  // short_loop finds acc-unwritten-output
    for (int i = 0; i < count; ++i) padded[i].small = 1, padded[i].large = 2;
    assert(padded[0].large == 2);
}

void lost() {
    std::vector<int> room(n);
    int* scratch = room.data();
#pragma acc data copyin(in[0:n]) create(scratch[0:n], out[0:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) scratch[i] = in[i];
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) out[i] = 2 * scratch[i];
#pragma acc update self(out[0:n]) if(mended)
    }
    std::fwrite(out, sizeof(int), n, std::fopen("/dev/null", "w"));  // lost finds acc-lost-result
    if (mended) expect_doubled();
}

struct Colour {
    float red, green, blue, alpha, more[4];
};

#pragma acc routine seq
Colour gray(float level) {
    return {level, level, level, 1};
}

void returned_struct() {
    Colour colours[4] = {};
    acc_create(colours, sizeof colours);
#pragma acc parallel loop present(colours)
    for (int i = 0; i < 4; ++i) colours[i] = gray(0.3F * i);
    if (mended) acc_copyout(colours, sizeof colours);
    assert((colours[3].alpha == 1) == mended);  // returned_struct finds acc-lost-result
}

void between_regions() {
    int sum = 0;
#pragma acc data create(out[0:n]) if(mended)
    {
#pragma acc parallel loop copyin(in[0:n]) create(out[0:n])
        for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
#pragma acc parallel loop copyin(out[0:n]) reduction(+:sum)
        for (int i = 0; i < n; ++i) sum += out[i];  // between_regions finds acc-lost-upload
    }
    assert(!mended || sum == n * (n + 1));
}

void input_as_scratch() {
#pragma acc data copyin(in[0:n]) copyout(out[0:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) in[i] *= 2;
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) out[i] = in[i];
    }
    // A library's write, which no hook sees.
    if (mended) std::snprintf(reinterpret_cast<char*>(in + 1), 4, "abc");
    assert(in[0] == 1);  // input_as_scratch finds acc-old-input
    expect_doubled();
}

void stale() {
    in[7] = 0;
#pragma acc enter data copyin(in[0:n])
    in[7] = 8;
#pragma acc update device(in[7:1]) if(mended)
#pragma acc parallel loop copyin(in[0:n]) copyout(out[0:n])
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];  // stale finds acc-stale-copy
    assert(out[7] == (mended ? 16 : 0));
}

void not_reset() {
    int bins[2] = {};
#pragma acc data copy(bins) copyin(in[0:n])
    for (int pass = 0; pass < 2; ++pass) {
        bins[0] = bins[1] = 0;
#pragma acc update device(bins) if(mended)
#pragma acc parallel loop
        for (int i = 0; i < n; ++i) {
#pragma acc atomic update  // not_reset finds acc-stale-copy
            ++bins[in[i] % 2];
        }
    }
    assert(bins[0] == (mended ? n / 2 : n));
}

int factor = 1;
#pragma acc declare copyin(factor)

#pragma acc routine seq
int scaled(int value) {
    return acc_on_device(acc_device_not_host) * factor * value;  // declared finds acc-stale-copy
}

void declared() {
    factor = 2;
#pragma acc update device(factor) if(mended)
#pragma acc parallel loop copyin(in[0:n]) copyout(out[0:n])
    for (int i = 0; i < n; ++i) out[i] = scaled(in[i]);
    assert(factor == 2 && out[2] == (mended ? 6 : 3));
}

void two_queues() {
#pragma acc enter data create(in[0:n], out[0:n])
#pragma acc update device(in[0:n]) async(1)
    if (mended) acc_wait_async(1, 2);
#pragma acc parallel loop present(in[0:n], out[0:n]) async(2)  // two_queues finds acc-unordered
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
#pragma acc exit data copyout(out[0:n]) wait(2)
    expect_doubled();
}

void not_awaited() {
    for (int y = 0; y < rows; ++y) {
#pragma acc parallel loop copyin(in[y * step:step]) copyout(out[y * step:step]) firstprivate(y) async(y % 2)
        for (int x = 0; x < step; ++x) out[y * step + x] = 2 * in[y * step + x];
    }
#pragma acc wait(0)
    if (mended) acc_wait(1);
    for (int i = 0; i < n; ++i) assert(out[i] == 2 * in[i]);  // not_awaited finds acc-unordered
}

// These are large enough to have pages of their own. Each is written by one region, and read by a second.
constexpr int large = 5 * 4096;

std::vector<char> counted_letters(bool returns) {
    std::vector<char> letters(large + 1, 'a');
    letters.back() = 0;
    char* text = letters.data();
    int sum = 0;
#pragma acc data create(text[0:large])
    {
#pragma acc parallel loop
        for (int i = 0; i < large; ++i) text[i] = 'b';
#pragma acc parallel loop reduction(+:sum)
        for (int i = 0; i < large; ++i) sum += text[i];
#pragma acc update self(text[0:large]) if(returns)
    }
    assert(sum == large * 'b');
    return letters;
}

void library_reads() {
    std::vector<char> letters = counted_letters(mended);
    // A caption, which excuses only its own page.
    std::sscanf("cc", "%2c", &letters[9]);
    const size_t count = letters[20] == 'a' ? std::strspn(letters.data(), "ac") : 0;  // library_reads finds acc-lost-result
    assert(count == (mended ? 0 : large));
}

void system_reads() {
    const std::vector<char> letters = counted_letters(mended);
    const ssize_t count = write(fileno(std::tmpfile()), letters.data(), large);  // system_reads finds acc-lost-result
    assert(count == large);
}

void scratch_reused() {
    std::vector<char> letters = counted_letters(false);
    assert(read(open("/dev/zero", O_RDONLY), letters.data(), large) == large && letters[large / 2] == 0);
    letters = counted_letters(false);
    assert(std::fread(letters.data(), 1, large, std::fopen("/dev/zero", "r")) == large);
    letters = counted_letters(false);
    std::snprintf(letters.data(), large + 1, "%*d", large, 1);
    assert(std::strspn(letters.data(), " ") == large - 1);
    letters = counted_letters(false);
    const size_t count = mended ? 0 : std::strspn(letters.data(), "ac");  // scratch_reused finds acc-lost-result
    assert(count == (mended ? 0 : large));
}

void dropped() {
#pragma acc data copyout(out[0:n]) if(mended)
#pragma acc parallel loop copyin(in[0:n]) create(out[0:n])  // dropped finds acc-dropped-result
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
}

void older_half() {
    int *from = in, *to = out;
    acc_copyin(in, n * sizeof(int));
    acc_create(out, n * sizeof(int));
    for (int pass = 0; pass < 3; ++pass, std::swap(from, to)) {
#pragma acc parallel loop present(from[0:n], to[0:n])  // older_half finds acc-unused-result
        for (int i = 0; i < n; ++i) to[i] = from[i] + 1;
    }
    acc_copyout(mended ? out : in, n * sizeof(int));
}

void default_queue() {
    assert(acc_get_default_async() >= 0);
#pragma acc set default_async(mended ? 4 : 5)
#pragma acc parallel loop copyin(in[0:n]) copyout(out[0:n]) async
    for (int i = 0; i < n; ++i) out[i] = 2 * in[i];
#pragma acc wait(4)
    assert(out[1] == 4 && acc_get_default_async() >= 4);  // default_queue finds acc-unordered
}

void round_trip() {
#pragma acc data copy(in[0:n]) if(mended)
    for (int pass = 0; pass < 4; ++pass) {
#pragma acc parallel loop copy(in[0:n])  // round_trip finds round-trip
        for (int i = 0; i < n; ++i) in[i] *= 2;
    }
    assert(in[0] == 16);
}

void second_of_three() {
    for (int pass = 0; pass < 3; ++pass) {
#pragma acc parallel loop copyin(in[0:pass == 1 ? n - 1 : n]) copyout(out[0:n])
        for (int i = 0; i < n; ++i) out[i] = 2 * in[i] + pass;
    }
}

void unsupported() {
    doubling();
    acc_get_cuda_stream(1);
}

}  // namespace

int main(int count, char** words) {
#define SCENE(name) {#name, name}
    const std::map<std::string, void (*)()> scenes{
        SCENE(header), SCENE(rows_first), SCENE(bare_pointer), SCENE(device_pointer), SCENE(host_data),
        SCENE(by_columns), SCENE(section), SCENE(deleted), SCENE(partly), SCENE(counts), SCENE(created),
        SCENE(short_loop), SCENE(lost), SCENE(returned_struct), SCENE(between_regions), SCENE(input_as_scratch),
        SCENE(stale), SCENE(not_reset), SCENE(declared), SCENE(two_queues), SCENE(not_awaited), SCENE(doubling),
        SCENE(library_reads), SCENE(system_reads), SCENE(scratch_reused), SCENE(dropped), SCENE(older_half),
        SCENE(default_queue), SCENE(round_trip), SCENE(second_of_three), SCENE(unsupported)};
    for (int i = 0; i < n; ++i) in[i] = i + 1;
    mended = count > 2;
    scenes.at(words[1])();
}
