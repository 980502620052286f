#include "io/picture/font.hpp"

#include <array>

namespace wend::io::drawing {
namespace {

// ASCII from the space on. Each pair of digits is a point and a space lifts the pen: x is 0 to 4, and y is
// 0 at the top of a capital, 2 at the top of a small letter, 6 on the line and 8 below it.
// clang-format off
constexpr std::array<std::string_view, 95> glyphs{
    /*   ! " # */ "", "2024 2626", "1012 3032", "1016 3036 0242 0444",
    /* $ % & ' */ "4111021333443505 2026", "4006 0010110100 3545463635", "4602011020310405162644", "2022",
    /* ( ) * + */ "3021253637", "1021251617", "2125 0244 4204", "2125 0343",
    /* , - . / */ "252617", "1333", "2526", "4006",
    /* 0 1 2 3 */ "103041453616050110 2323", "112026 1636", "01103041420646", "01103041423323 334445361605",
    /* 4 5 6 7 */ "36300444", "400002324345361605", "30100105163645443303", "004016",
    /* 8 9     */ "13020110304142331304051636454433", "16364541301001021343",
    /* : ; < = */ "2223 2526", "2223 252617", "410345", "0242 0444",
    /* > ? @   */ "014305", "01103041422324 2626", "3616050110304144242242",
    /* A B C   */ "062046 1434", "00063645443303 3342413000", "4130100105163645",
    /* D E F G */ "00063645413000", "40000646 0333", "400006 0333", "41301001051636454323",
    /* H I J K */ "0006 4046 0343", "1030 2026 1636", "204045361605", "0006 4004 2246",
    /* L M N O */ "000646", "0600244046", "06004640", "103041453616050110",
    /* P Q R S */ "06003041423303", "103041453616050110 2547", "06003041423303 2346",
                  "413010010213334445361605",
    /* T U V W */ "0040 2026", "000516364540", "002640", "0016223640",
    /* X Y Z [ */ "0046 4006", "002340 2326", "00400646", "30101737",
    /* \ ] ^ _ */ "0046", "10303717", "022042", "0747",
    /* ` a b c */ "1021", "12324346 441405163645", "0006 0312324345361605", "421203051646",
    /* d e f g */ "4046 4332120305163645", "044443321203051646", "40302126 0242",
                  "42473818 4332120305163645",
    /* h i j k */ "0006 0312324346", "122226 1636 2020", "1232372818 3030", "0006 3204 1446",
    /* l m n o */ "1020253646", "0602324346 2226", "0206 0312324346", "123243453616050312",
    /* p q r s */ "0208 0312324345361605", "4248 4332120305163645", "1216 143242", "4212031434453606",
    /* t u v w */ "10152646 0242", "0205163645 4246", "022642", "0216233642",
    /* x y z { */ "0246 4206", "0226 42261808", "02420646", "30212213242637",
    /* | } ~   */ "2027", "10212233242617", "03123443"};
// clang-format on

/// Bytes of the printable character that starts the text, or 0. The ranges are those of RFC 3629.
std::size_t letter_size(std::string_view text) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
    };
    const unsigned lead = byte(0);
    if (lead < 0x80) return lead >= ' ' && lead <= '~' ? 1 : 0;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    const std::size_t size = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
    unsigned code = lead & (0x7fU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) return 0;
        code = code << 6U | (byte(i) & 0x3fU);
    }
    constexpr std::array<unsigned, 3> least{0xa0, 0x800, 0x10000};
    const bool reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
    return code >= least[size - 2] && code <= 0x10ffff && !reserved ? size : 0;
}

void add_glyph(std::vector<Polyline>& strokes, std::string_view glyph, Pixel at, double scale) {
    for (std::size_t i = 0; i < glyph.size(); i += 2) {
        const bool lifted = glyph[i] == ' ';
        if (lifted || i == 0) strokes.emplace_back();
        if (lifted) ++i;
        strokes.back().push_back(at + Pixel{(glyph[i] - '0' + 1) * 1.5, (glyph[i + 1] - '3') * 1.85} * scale);
    }
}

}  // namespace

std::vector<std::string_view> letters(std::string_view text) {
    std::vector<std::string_view> found;
    while (!text.empty()) {
        const std::size_t size = letter_size(text);
        found.push_back(size == 0 ? "?" : text.substr(0, size));
        text.remove_prefix(found.back().size());
    }
    return found;
}

std::vector<Polyline> lettering(Pixel at, std::string_view text, double scale) {
    std::vector<Polyline> strokes;
    for (const std::string_view letter : letters(text)) {
        add_glyph(strokes, glyphs[(letter.size() == 1 ? letter[0] : '?') - ' '], at, scale);
        at.x += letter_width * scale;
    }
    return strokes;
}

}  // namespace wend::io::drawing
