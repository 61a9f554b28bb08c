#include "drivers/saved/factors_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "drivers/saved/strips.hpp"

namespace basalt::core {
namespace {

constexpr std::array<char, 8> magic{'\x89', 'B', 'A', 'S', 'A', 'L', 'T', '\n'};
constexpr Index version = 1;
constexpr Index largest_order = Index{1} << 29;  // so that no size overflows

bool is_triangle(const FactorsHeader& header) { return header.structure != BASALT_GENERAL; }

Index matrix_bytes(const FactorsHeader& header) {
  const Index n = header.order;
  return (is_triangle(header) ? n * (n + 1) / 2 : n * n) * size_of(header.precision);
}

template <class Tables, class Visit>
void for_each_list(Tables& tables, Visit visit) {
  visit(tables.flags);
  visit(tables.numbers);
  visit(tables.pivots);
  visit(tables.shuffle);
  visit(tables.row_scales);
  visit(tables.column_scales);
  visit(tables.d);
  visit(tables.tiny_rcond);
}

FactorsHeader read_header(FileReader& file) {
  std::array<char, 8> start{};
  if (file.bytes_left() >= std::ssize(start)) file.read(start.data(), std::ssize(start));
  if (start != magic) file.refuse("it is not a file of Basalt's factors");
  std::array<Index, 4> fields{};
  file.read(fields.data(), sizeof fields);
  const auto [found_version, structure, precision, order] = fields;
  // Every version keeps the header's size and checksum.
  file.end_section("the header");
  if (found_version != version) {
    file.refuse("its format has version " + std::to_string(found_version) +
                ", and this release reads only version 1");
  }
  const auto is_among = [](Index letter, std::string_view letters) {
    return std::ranges::count(letters, letter) > 0;
  };
  if (!is_among(structure, "GLSH") || !is_among(precision, "sdcz") || order < 0 ||
      order > largest_order)
    file.refuse("its header is not valid");
  const FactorsHeader header{static_cast<basalt_structure>(structure),
                             static_cast<Precision>(precision), order};
  if (file.bytes_left() < matrix_bytes(header)) file.refuse("the file is cut short");
  return header;
}

// No index may leave its array, even if the file was made by another program.
bool are_sound(const FactorsHeader& header, const FactorsTables& tables) {
  const Index n = header.order;
  const auto has = [](const auto& list, Index count) { return std::ssize(list) == count; };
  const auto are_rows = [&](const std::vector<Index>& rows) {
    return has(rows, n) &&
           std::ranges::all_of(rows, [n](Index row) { return row >= 1 && row <= n; });
  };
  const auto are_scales = [&](const std::vector<double>& scales) {
    return has(scales, n) &&
           std::ranges::all_of(scales, [](double x) { return x > 0 && std::isfinite(x); });
  };
  const auto is_finite = [](double x) { return std::isfinite(x); };
  if (tables.tiny_rcond.size() > 1 || !has(tables.flags, 1)) return false;
  if (header.structure == BASALT_GENERAL || header.structure == BASALT_POSITIVE_DEFINITE_LOWER) {
    const bool is_repaired = !tables.row_scales.empty();
    if (is_repaired && !(are_scales(tables.row_scales) && are_scales(tables.column_scales)))
      return false;
    if (is_triangle(header))
      return tables.pivots.empty() && tables.shuffle.empty() && tables.flags[0] == 0;
    return are_rows(tables.pivots) && (tables.shuffle.empty() || are_rows(tables.shuffle));
  }

  std::vector<Index> sorted = tables.pivots;
  std::ranges::sort(sorted);
  if (!are_rows(sorted) || std::ranges::adjacent_find(sorted) != sorted.end() ||
      !has(tables.numbers, 2) || !has(tables.d, 4 * n) ||
      !std::ranges::all_of(tables.d, is_finite) || tables.flags[0] < 0 || tables.flags[0] > n ||
      !(tables.row_scales.empty() || are_scales(tables.row_scales)))
    return false;
  const auto starts_pair = [&](Index i) {
    return tables.d[4 * i + 2] != 0 || tables.d[4 * i + 3] != 0;
  };
  for (Index i = 0; i < n; ++i) {
    if (starts_pair(i) && (i + 1 == n || starts_pair(i + 1))) return false;
  }
  return true;
}

template <class Visit>
void for_each_strip(Call& call, const FactorsHeader& header, const ColumnStore& store,
                    Visit visit) {
  ProgressMeter meter(call.progress(), static_cast<double>(matrix_bytes(header)));
  for (Strip strip(store, header.precision, is_triangle(header)); strip.advance();) {
    visit(strip);
    meter.add(static_cast<double>(strip.bytes()));
    if (meter.is_due()) meter.report();
  }
}

}  // namespace

void save_factors(Call& call, const SavedFactors& factors, const std::string& path) {
  const FactorsHeader& header = factors.header;
  call.begin(packed(nullptr, header.order, header.order, 0), 0, 0);
  FileWriter file(path, matrix_bytes(header));
  const std::array<Index, 4> fields{version, header.structure, static_cast<Index>(header.precision),
                                    header.order};
  file.write(magic.data(), sizeof magic);
  file.write(fields.data(), sizeof fields);
  file.end_section();

  for_each_list(factors.tables, [&](const auto& list) {
    const Index count = std::ssize(list);
    file.write(&count, sizeof count);
    file.write(list.data(), 8 * count);
  });
  file.end_section();

  if (factors.store) {
    for_each_strip(call, header, *factors.store, [&](Strip& strip) {
      strip.fetch();
      strip.for_each_run([&](void* entries, Index bytes) { file.write(entries, bytes); });
    });
  }
  file.end_section();
  file.commit();
}

FactorsHeader read_factors_header(const std::string& path) {
  FileReader file(path);
  return read_header(file);
}

SavedFactors load_factors(Call& call, const std::string& path) {
  FileReader file(path);
  SavedFactors factors{read_header(file)};
  const FactorsHeader& header = factors.header;
  call.begin(packed(nullptr, header.order, header.order, 0), 0, 0);

  for_each_list(factors.tables, [&](auto& list) {
    Index count = 0;
    file.read(&count, sizeof count);
    if (count < 0 || count > 4 * header.order + 2)
      file.refuse("the length of a table is wrong, so the file was altered");
    list.resize(count);
    file.read(list.data(), 8 * count);
  });
  file.end_section("the tables");
  if (!are_sound(header, factors.tables)) file.refuse("its pivots or scales are not valid");
  const Index surplus = file.bytes_left() - matrix_bytes(header) - Index{sizeof(Checksum)};
  if (surplus != 0)
    file.refuse(surplus < 0 ? "the file is cut short" : "the file goes on after the factors");

  if (header.order > 0) {
    factors.store = place_factors(call, header.precision, header.order);
    for_each_strip(call, header, *factors.store, [&](Strip& strip) {
      strip.for_each_run([&](void* entries, Index bytes) { file.read(entries, bytes); });
      strip.send();
    });
  }
  file.end_section("the matrix");
  return factors;
}

}  // namespace basalt::core
