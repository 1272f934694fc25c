import CalSupport
import Foundation

/// The last response to a request, after logins, redirects and retries.
struct HTTPAnswer: Sendable {
    /// HTTP's date format, and the two old ones that a client must still know.
    private static let dateFormats = [
        "EEE, dd MMM yyyy HH:mm:ss 'GMT'", "EEEE, dd-MMM-yy HH:mm:ss 'GMT'", "EEE MMM d HH:mm:ss yyyy",
    ]
    private static let maxDateLength = 40

    let response: HTTPResponse
    /// Where it came from.
    let url: URL

    var status: Int { response.status }
    var body: [UInt8] { response.body }
    var isSuccess: Bool { (200..<300).contains(status) }
    var isGone: Bool { status == 404 || status == 410 }

    /// A header's value, unless it is empty or could not be sent back safely.
    subscript(name: String) -> String? {
        guard let value = response[name]?.trimmed, value.isHeaderValue else { return nil }
        return value
    }

    /// What `Content-Type` names as the body's encoding.
    var charset: String? {
        let parameters = self["Content-Type"]?.lowercased().filter { $0 != " " && $0 != "\"" }.split(separator: ";")
        return parameters?.first { $0.hasPrefix("charset=") }.map { String($0.trimmingPrefix("charset=")) }
    }

    /// Whether the body is HTML. Some servers give that type to an empty body, too.
    var isWebPage: Bool {
        let start = String(utf8: body.prefix(512)).lowercased()
        guard !start.allSatisfy(\.isWhitespace) else { return false }

        let isLabelled = self["Content-Type"]?.lowercased().hasPrefix("text/html") == true
        let hasMarkup = start.contains("<!doctype html") || start.contains("<html")
        return hasMarkup || isLabelled && !start.contains("dav:")
    }

    /// How many seconds `Retry-After` asks to wait, or `nil` if it is neither a number nor a date.
    func retryDelay(at now: Date) -> Int? {
        guard let value = self["Retry-After"] else { return nil }
        let maxSeconds = 1 << 30
        if value.utf8.allSatisfy(\.isDigit) {
            return min(Int(value) ?? maxSeconds, maxSeconds)
        }

        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.timeZone = .gmt
        for format in Self.dateFormats where value.utf8.count <= Self.maxDateLength {
            formatter.dateFormat = format
            if let date = formatter.date(from: value) {
                return Int(date.timeIntervalSince(now).rounded(.up).clamped(to: 0...Double(maxSeconds)))
            }
        }
        return nil
    }
}

extension String {
    /// Whether it can stand in a header without ending its line. libcurl would drop a header with a blank value.
    var isHeaderValue: Bool {
        !trimmed.isEmpty && !utf8.contains { $0 < .space && $0 != .tab || $0 == 0x7F }
    }
}
