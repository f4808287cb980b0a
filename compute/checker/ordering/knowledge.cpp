#include "ordering/knowledge.hpp"

#include <algorithm>
#include <array>

namespace passlens {
namespace {

constexpr int digit_bits = 3;
constexpr size_t fan_out = 1 << digit_bits;

using Link = std::shared_ptr<void>;
using Leaf = std::array<uint32_t, fan_out>;
using Branch = std::array<Link, fan_out>;

size_t digit_of(uint64_t key, int height) {
    return key >> digit_bits * height & (fan_out - 1);
}

template <typename Node>
const Node& node_at(const Link& link) {
    return *static_cast<const Node*>(link.get());
}

/// The node, made or copied unless this is its only link.
template <typename Node>
Node& own_node(Link& link) {
    if (link.use_count() != 1) link = link ? std::make_shared<Node>(node_at<Node>(link)) : std::make_shared<Node>();
    return *static_cast<Node*>(link.get());
}

/// Where both sides hold it all, the lower address wins. So equal nodes come to be shared, and later unions skip them.
template <typename Node>
Link link_to(Node joined, const Link& one, const Link& other) {
    const auto& [low, high] = std::minmax(one, other);
    if (joined == node_at<Node>(low)) return low;
    if (joined == node_at<Node>(high)) return high;
    return std::make_shared<Node>(std::move(joined));
}

Link union_of(const Link& one, const Link& other, int height) {
    if (!one || !other || one == other) return one ? one : other;
    if (height == 0) {
        Leaf leaf;
        std::ranges::transform(node_at<Leaf>(one), node_at<Leaf>(other), leaf.begin(), std::ranges::max);
        return link_to(leaf, one, other);
    }
    Branch branch;
    std::ranges::transform(node_at<Branch>(one), node_at<Branch>(other), branch.begin(),
                           [&](const Link& left, const Link& right) { return union_of(left, right, height - 1); });
    return link_to(std::move(branch), one, other);
}

}  // namespace

void Knowledge::grow() {
    if (root_) root_ = std::make_shared<Branch>(Branch{std::move(root_)});
    ++height_;
}

void Knowledge::raise(uint64_t key, uint32_t stamp) {
    if (at(key) >= stamp) return;
    while (key >> digit_bits * (height_ + 1) != 0) grow();
    Link* link = &root_;
    for (int height = height_; height > 0; --height) link = &own_node<Branch>(*link)[digit_of(key, height)];
    own_node<Leaf>(*link)[digit_of(key, 0)] = stamp;
}

void Knowledge::add(const Knowledge& more) {
    if (!more.root_ || more.root_ == root_) return;
    Knowledge other = more;
    while (height_ < other.height_) grow();
    while (other.height_ < height_) other.grow();
    root_ = union_of(root_, other.root_, height_);
}

uint32_t Knowledge::at(uint64_t key) const {
    if (key >> digit_bits * (height_ + 1) != 0) return 0;
    const Link* link = &root_;
    for (int height = height_; height > 0 && *link; --height) link = &node_at<Branch>(*link)[digit_of(key, height)];
    return *link ? node_at<Leaf>(*link)[digit_of(key, 0)] : 0;
}

}  // namespace passlens
