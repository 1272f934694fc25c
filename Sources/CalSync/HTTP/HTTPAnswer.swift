import CalSupport
import Foundation

/// The last response to a request, after logins, redirects and retries.
struct HTTPAnswer: Sendable {
    let response: HTTPResponse
    /// Where it came from.
    let url: URL

    var status: Int { response.status }
    var body: [UInt8] { response.body }

    /// A header's value, unless it is empty or could not be sent back safely.
    subscript(name: String) -> String? {
        guard let value = response[name]?.trimmed, value.isHeaderValue else { return nil }
        return value
    }

    /// Whether the body is HTML. Some servers give that type to an empty body, too.
    var isWebPage: Bool {
        let start = String(utf8: body.prefix(512)).asciiLowercased
        guard !start.allSatisfy(\.isWhitespace) else { return false }

        let isLabelled = self["Content-Type"]?.asciiLowercased.hasPrefix("text/html") == true
        let hasMarkup = start.contains("<!doctype html") || start.contains("<html")
        return hasMarkup || isLabelled && !start.contains("dav:")
    }
}

extension String {
    /// Whether it can stand in a header without ending its line. libcurl would drop a header with a blank value.
    var isHeaderValue: Bool {
        !trimmed.isEmpty && !containsByte { $0 < .space && $0 != .tab || $0 == 0x7F }
    }
}
