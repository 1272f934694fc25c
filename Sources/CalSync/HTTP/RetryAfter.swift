import CalSupport
import Foundation

/// Reads a `Retry-After` header.
enum RetryAfter {
    /// HTTP's date format, and the two old ones that a client must still know.
    private static let dateFormats: [String] = [
        "EEE, dd MMM yyyy HH:mm:ss 'GMT'", "EEEE, dd-MMM-yy HH:mm:ss 'GMT'", "EEE MMM d HH:mm:ss yyyy",
    ]
    private static let longestDate: Int = 40
    /// Stands for any longer wait.
    private static let mostSeconds: Int = 1 << 30

    /// How long to wait, or `nil` if the value is neither seconds nor a date.
    static func seconds(in value: String, now: Date) -> Int? {
        if !value.isEmpty, value.utf8.allSatisfy(\.isDigit) {
            return min(Int(value) ?? mostSeconds, mostSeconds)
        }
        guard value.utf8.count <= longestDate else { return nil }

        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.timeZone = .gmt
        for format in dateFormats {
            formatter.dateFormat = format
            guard let date = formatter.date(from: value) else { continue }
            return Int(min(max(0, date.timeIntervalSince(now).rounded(.up)), Double(mostSeconds)))
        }
        return nil
    }
}
