import CalDates
import CalSupport

/// A name that starts with an offset from UTC: `GMT+02:00`, `UTC+11`, `+0100`, `(UTC-05:00) Bogotá`. Plus is east.
package struct OffsetName {
    private static let maxLength = 256
    /// No zone is further from UTC.
    private static let maxOffset: Int = 16 * .hour

    /// East of UTC.
    package let seconds: Int
    /// What follows the offset.
    package let label: String

    package init?(_ name: String) {
        let spelled = String(utf8: name.utf8.prefix(Self.maxLength)).replacing("\u{2212}", with: "-")
        var rest = Array(spelled.utf8).drop { $0.isBlank || $0 == "(" }

        let base = ["UTC", "GMT", "Z"].first(where: rest.starts(withAnyCase:))
        rest = rest.dropFirst(base?.utf8.count ?? 0).drop(while: \.isBlank)

        if let sign = rest.first, sign == "+" || sign == "-" {
            rest = rest.dropFirst().drop(while: \.isBlank)
            guard let size = Self.size(takenFrom: &rest) else { return nil }
            seconds = sign == "-" ? -size : size
        } else {
            guard base != nil, rest.isEmpty || rest.first == UInt8(ascii: ")") else { return nil }
            seconds = 0
        }
        label = String(utf8: rest.drop { $0.isBlank || $0 == ")" }).trimmed
    }

    /// The offset that `name` is, with nothing after it.
    package static func seconds(in name: String) -> Int? {
        guard let offset = OffsetName(name), offset.label.isEmpty else { return nil }
        return offset.seconds
    }

    /// Takes `1`, `01`, `530`, `0530`, `5:30` or `05.30`.
    private static func size(takenFrom text: inout ArraySlice<UInt8>) -> Int? {
        var hourDigits = text.prefix(while: \.isDigit)
        var minuteDigits = Array("00".utf8)[...]
        text.removeFirst(hourDigits.count)

        if hourDigits.count > 2 {
            minuteDigits = hourDigits.suffix(2)
            hourDigits.removeLast(2)
        } else if let separator = text.first, separator == ":" || separator == "." {
            minuteDigits = text.dropFirst().prefix(while: \.isDigit)
            text.removeFirst(1 + minuteDigits.count)
        }

        guard hourDigits.count <= 2, minuteDigits.count == 2, let hours = Int(digits: hourDigits),
            let minutes = Int(digits: minuteDigits), minutes < 60
        else { return nil }
        let size = hours * .hour + minutes * .minute
        return size <= maxOffset ? size : nil
    }
}
