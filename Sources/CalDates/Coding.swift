import CalSupport
import Foundation

/// A value that is encoded as its description, such as `"2014-09-02"`.
public protocol TextCodable: Codable, LosslessStringConvertible {}

extension TextCodable {
    /// Decodes the value from its description.
    public init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard let value = Self(text) else { throw decoder.refusal("\"\(text)\" is no \(Self.self)") }
        self = value
    }

    /// Encodes the value as its description.
    public func encode(to encoder: any Encoder) throws {
        try description.encode(to: encoder)
    }
}

/// A day as `2014-09-02`. Unlike a `Day` by itself, it is also read outside the years 1 to 9999.
package struct CodedDay: Codable {
    package let day: Day

    package init(_ day: Day) {
        self.day = day
    }

    package init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard let day = Day(inAnyYear: text) else {
            throw decoder.refusal("\(text.quoted) is no day; write it like 2014-09-02")
        }
        self.day = day
    }

    package func encode(to encoder: any Encoder) throws {
        try day.description.encode(to: encoder)
    }
}

/// A date as `2014-09-02T07:00:00.25Z`, with as many decimals as make it exact, whatever the coder's date strategy.
///
/// A date that no such text gives is coded as its seconds since 2001.
package struct CodedDate: Codable {
    private static let maxDecimals = 15
    private static let referenceInstant = Instant(Date(timeIntervalSinceReferenceDate: 0))

    package let date: Date

    package init(_ date: Date) {
        self.date = date
    }

    package init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let text = try? container.decode(String.self) {
            guard let date = Self.date(from: text) else {
                throw decoder.refusal("\(text.quoted) is no date; write it like 2014-09-02T07:00:00Z")
            }
            self.date = date
            return
        }

        let seconds = try container.decode(Double.self)
        guard seconds.isFinite else { throw decoder.refusal("\(seconds) is no date; give a finite number") }
        date = Date(timeIntervalSinceReferenceDate: seconds)
    }

    package func encode(to encoder: any Encoder) throws {
        let seconds = date.timeIntervalSinceReferenceDate
        guard seconds.isFinite else {
            let context = EncodingError.Context(
                codingPath: encoder.codingPath, debugDescription: "\(seconds) is no date; give a finite one")
            // Foundation traps when it prints a date that is no number.
            throw EncodingError.invalidValue(seconds, context)
        }

        guard let text = exactText else { return try seconds.encode(to: encoder) }
        try text.encode(to: encoder)
    }

    private var exactText: String? {
        let seconds = date.timeIntervalSinceReferenceDate
        let whole = Int(flooring: seconds, limit: Day.limit * .day)
        let fraction = seconds - Double(whole)
        guard (0..<1).contains(fraction) else { return nil }

        let time = (Self.referenceInstant + whole).wallTime(offset: 0).description
        var scale = 1.0
        for decimals in 0...Self.maxDecimals {
            let digits = Int((fraction * scale).rounded()).padded(to: decimals)
            let text = decimals == 0 ? "\(time)Z" : "\(time).\(digits)Z"
            if Self.date(from: text) == date {
                return text
            }
            scale *= 10
        }
        return nil
    }

    private static func date(from text: String) -> Date? {
        guard text.hasSuffix("Z") else { return nil }
        let parts = text.dropLast().components(separatedBy: ".")
        guard (1...2).contains(parts.count), let time = WallTime(inAnyYear: parts[0]) else { return nil }

        let decimals = parts.dropFirst().first ?? "0"
        guard Int(digits: decimals.utf8) != nil, let fraction = Double("0." + decimals) else { return nil }
        let whole = Instant(time, offset: 0) - referenceInstant
        return Date(timeIntervalSinceReferenceDate: Double(whole) + fraction)
    }
}

/// The text of a component as a list of its lines, which reads well and outlasts formats that change line ends.
package struct CodedLines: Codable {
    /// UTF-8, with CRLF after each line.
    package let bytes: [UInt8]

    package init(_ bytes: [UInt8]) {
        self.bytes = bytes
    }

    package init(from decoder: any Decoder) throws {
        var bytes: [UInt8] = []
        for line in try [String](from: decoder) {
            guard !line.utf8.contains(where: \.isLineEnd) else {
                throw decoder.refusal("a line holds a line break; give each line by itself")
            }
            bytes += line.utf8
            bytes += [.carriageReturn, .lineFeed]
        }
        self.bytes = bytes
    }

    package func encode(to encoder: any Encoder) throws {
        let lines = bytes.split(whereSeparator: \.isLineEnd).map { String(utf8: $0) }
        try lines.encode(to: encoder)
    }
}

extension Decoder {
    /// The error for a value here that is well formed, but breaks a rule of its type.
    package func refusal(_ reason: String) -> DecodingError {
        .dataCorrupted(DecodingError.Context(codingPath: codingPath, debugDescription: reason))
    }
}

extension Array {
    /// Coded forms leave empty lists out.
    package var unlessEmpty: [Element]? { isEmpty ? nil : self }
}
