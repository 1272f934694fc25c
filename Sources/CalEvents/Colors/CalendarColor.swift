import CalDates
import CalSupport

/// A colour in sRGB. It holds numbers only, so a colour from a file cannot carry anything else into the output.
public struct CalendarColor: Hashable, Sendable, TextCodable {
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

    /// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or a CSS name.
    public init?(_ description: String) {
        let text = description.trimmed.lowercased()
        guard let hex = Self.hex(from: text) ?? Self.named[text] else { return nil }
        self.init(hex: hex)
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
