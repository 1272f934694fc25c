import CalDates
import CalSupport

/// A colour in sRGB. It holds numbers only, so a colour from a file cannot carry anything else into the output.
public struct CalendarColor: Hashable, Sendable, TextCodable {
    private static let named: [String: Int] = [
        "black": 0x000000, "silver": 0xC0C0C0, "gray": 0x808080, "grey": 0x808080, "white": 0xFFFFFF,
        "maroon": 0x800000, "red": 0xFF0000, "purple": 0x800080, "fuchsia": 0xFF00FF, "magenta": 0xFF00FF,
        "green": 0x008000, "lime": 0x00FF00, "olive": 0x808000, "yellow": 0xFFFF00, "navy": 0x000080,
        "blue": 0x0000FF, "teal": 0x008080, "aqua": 0x00FFFF, "cyan": 0x00FFFF, "orange": 0xFFA500,
        "brown": 0xA52A2A, "pink": 0xFFC0CB, "gold": 0xFFD700, "indigo": 0x4B0082, "violet": 0xEE82EE,
        "turquoise": 0x40E0D0, "coral": 0xFF7F50, "crimson": 0xDC143C, "tomato": 0xFF6347, "salmon": 0xFA8072,
        "khaki": 0xF0E68C, "orchid": 0xDA70D6, "skyblue": 0x87CEEB, "steelblue": 0x4682B4, "royalblue": 0x4169E1,
        "dodgerblue": 0x1E90FF, "seagreen": 0x2E8B57, "forestgreen": 0x228B22, "darkorange": 0xFF8C00,
    ]
    /// Mid-tones that can be read on light and on dark.
    private static let palette: [Int] = [
        0x3B82D6, 0x2E9E6B, 0xD9822B, 0x9061D9, 0xD6517D, 0x1A9BA8, 0x8A9A2B, 0xC9563C,
    ]

    /// The red part.
    public var red: UInt8
    /// The green part.
    public var green: UInt8
    /// The blue part.
    public var blue: UInt8

    /// The colour `0xRRGGBB`.
    public init(hex: Int) {
        red = UInt8(truncatingIfNeeded: hex >> 16)
        green = UInt8(truncatingIfNeeded: hex >> 8)
        blue = UInt8(truncatingIfNeeded: hex)
    }

    /// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or one of the common CSS names.
    public init?(_ description: String) {
        let text = description.trimmed.lowercased()
        guard let hex = Self.hex(from: text) ?? Self.named[text] else { return nil }
        self.init(hex: hex)
    }

    /// The colour of a calendar that has none of its own.
    init(derivedFrom name: String) {
        guard name != CalendarInfo.defaultName else {
            self.init(hex: Self.palette[0])
            return
        }

        var hash = StableHash()
        hash.add(name)
        let index = Int(hash.value % UInt64(Self.palette.count))
        self.init(hex: Self.palette[index])
    }

    /// `#rrggbb`.
    public var description: String {
        let rgb = Int(red) << 16 | Int(green) << 8 | Int(blue)
        return "#" + rgb.hex(paddedTo: 6)
    }

    /// The colour that lies `fraction` of the way from this one to `other`.
    public func mixed(with other: CalendarColor, fraction: Double) -> CalendarColor {
        let whole = 256
        let share = Int(flooring: fraction * Double(whole), limit: whole).clamped(to: 0...whole)
        func mix(_ own: UInt8, _ theirs: UInt8) -> UInt8 {
            UInt8((Int(own) * (whole - share) + Int(theirs) * share) / whole)
        }

        var mixed = self
        mixed.red = mix(red, other.red)
        mixed.green = mix(green, other.green)
        mixed.blue = mix(blue, other.blue)
        return mixed
    }

    /// Reads three, six or eight hexadecimal digits, with or without a `#`. The opacity is dropped.
    private static func hex(from text: String) -> Int? {
        var digits = Array(text)
        if digits.first == "#" {
            digits.removeFirst()
        }
        if digits.count == 3 {
            digits = digits.flatMap { [$0, $0] }
        }

        guard digits.count == 6 || digits.count == 8, digits.allSatisfy(\.isHexDigit) else { return nil }
        return Int(String(digits.prefix(6)), radix: 16)
    }
}
