import CalSupport
import Foundation

/// A date as `2014-09-02T07:00:00.25Z`, with as many decimals as make it exact, whatever the coder's date strategy.
///
/// A date that no such text gives is coded as its seconds since 2001.
package struct CodedDate: Codable {
    private static let mostDecimals: Int = 15
    private static let referenceInstant: Instant = Instant(Date(timeIntervalSinceReferenceDate: 0))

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
        for decimals in 0...Self.mostDecimals {
            var text = time
            if decimals > 0 {
                text += "." + Int((fraction * scale).rounded()).padded(to: decimals)
            }
            if Self.date(from: text + "Z") == date {
                return text + "Z"
            }
            scale *= 10
        }
        return nil
    }

    private static func date(from text: String) -> Date? {
        guard text.hasSuffix("Z") else { return nil }
        let parts = String(text.dropLast()).fields(separatedBy: ".")
        guard (1...2).contains(parts.count), let time = WallTime(inAnyYear: parts[0]) else { return nil }

        let decimals = parts.dropFirst().first ?? "0"
        guard Int(digits: decimals.utf8) != nil, let fraction = Double("0." + decimals) else { return nil }
        let whole = Instant(time, offset: 0) - referenceInstant
        return Date(timeIntervalSinceReferenceDate: Double(whole) + fraction)
    }
}
