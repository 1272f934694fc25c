import CalSupport
import Foundation

/// The address of a server or a feed, as a user types it. No error quotes it, for it may hold a secret.
struct Address: Sendable {
    let url: URL
    /// The name that stood before an `@`.
    let user: String?

    /// Whether it was typed as `name@domain`, with no scheme, port or path.
    let isMailAddress: Bool

    /// Without the port.
    var host: String { url.hostName }

    init(_ typed: String) throws(SyncError) {
        let text = typed.trimmingCharacters(in: .whitespacesAndNewlines)
        var (server, rest) = text.splitAfterServer
        if server.isEmpty {
            (server, rest) = "https://\(text)".splitAfterServer
        }

        let scheme = try Self.scheme(for: String(utf8: server.utf8.prefix { $0 != ":" }))
        var authority = Array(server.utf8.drop { $0 != "/" }.dropFirst(2))[...]

        if let at = authority.lastIndex(of: UInt8(ascii: "@")) {
            guard !authority[..<at].contains(UInt8(ascii: ":")) else {
                let cause = "the address holds a password, which is never stored"
                throw SyncError(.invalidSetting, cause, remedy: .removePasswordFromAddress)
            }
            let name = String(utf8: String(utf8: authority[..<at]).unescapedBytes)
            user = name.isEmpty ? nil : name
            authority = authority[(at + 1)...]
        } else {
            user = nil
        }

        let path = String(utf8: rest.utf8.prefix { $0 != "#" }).escapedForURL(keeping: "?")
        guard !text.utf8.contains(where: { $0 < .space }),
            let url = URL(string: "\(scheme)://\(String(utf8: authority))\(path)"), url.isWebAddress
        else {
            throw SyncError(.invalidSetting, "the address has no valid host; write it like https://cloud.example.org")
        }
        self.url = url
        isMailAddress = user != nil && !text.contains { $0 == "/" || $0 == ":" }
    }

    private static func scheme(for typed: String) throws(SyncError) -> String {
        switch typed.lowercased() {
        case "http": return "http"
        case "https", "webcal", "webcals": return "https"
        default: throw SyncError(.invalidSetting, "the address must start with https://, http:// or webcal://")
        }
    }
}

extension URL {
    /// In lower case and ASCII, without a port, brackets or a final dot.
    var hostName: String {
        let host = URLComponents(url: self, resolvingAgainstBaseURL: true)?.encodedHost ?? ""
        let name = host.filter { $0 != "[" && $0 != "]" }.lowercased()
        return name.hasSuffix(".") ? String(name.dropLast()) : name
    }

    var isHTTPS: Bool { scheme?.lowercased() == "https" }

    /// Whether it is `http` or `https`, with a host that every parser reads alike.
    var isWebAddress: Bool {
        let host = hostName
        let isOddHost = host.isEmpty || host.utf8.contains { !$0.isLetter && !$0.isDigit && !"-._:".utf8.contains($0) }
        let isOddPort = port.map { !(1...65_535).contains($0) } ?? false
        return (isHTTPS || scheme?.lowercased() == "http") && !isOddHost && !isOddPort
    }

    /// Whether it surely names this machine.
    var isLoopback: Bool {
        let host = hostName
        let numbers = host.split(separator: ".", omittingEmptySubsequences: false).map { UInt8($0) }
        let isInLoopbackNetwork = host.hasPrefix("127.") && numbers.count == 4 && !numbers.contains(nil)
        return isInLoopbackNetwork || host == "localhost" || host == "::1"
    }

    /// The path with its escapes and its final slash.
    var encodedPath: String {
        let path = URLComponents(url: self, resolvingAgainstBaseURL: true)?.percentEncodedPath ?? ""
        return path.isEmpty ? "/" : path
    }

    /// The same server, with a path that starts with a slash.
    func withPath(_ path: String) -> URL? {
        guard path.utf8.first == UInt8(ascii: "/"), var parts = URLComponents(url: self, resolvingAgainstBaseURL: true)
        else { return nil }

        parts.percentEncodedPath = path.escapedForURL(keeping: "")
        parts.query = nil
        parts.fragment = nil
        return parts.url
    }

    /// Where a reference in an answer from here leads. A login or a fragment in it is dropped.
    func resolving(_ reference: String) -> URL? {
        let (server, rest) = reference.splitAfterServer
        let withoutFragment = String(utf8: rest.utf8.prefix { $0 != "#" })

        guard let target = URL(string: server + withoutFragment.escapedForURL(keeping: "?"), relativeTo: self),
            var parts = URLComponents(url: target, resolvingAgainstBaseURL: true)
        else { return nil }
        parts.user = nil
        parts.password = nil
        return parts.url
    }
}

extension String {
    /// The `scheme://host:port` that it starts with, if any, and the rest.
    var splitAfterServer: (server: String, rest: String) {
        let bytes = Array(utf8)
        let scheme = bytes.prefix { $0.isLetter || $0.isDigit || "+-.".utf8.contains($0) }
        guard !scheme.isEmpty, bytes[scheme.endIndex...].starts(with: "://".utf8) else { return ("", self) }

        let end = bytes[(scheme.endIndex + 3)...].prefix { $0 != "/" && $0 != "?" && $0 != "#" }.endIndex
        return (String(utf8: bytes[..<end]), String(utf8: bytes[end...]))
    }

    /// With escapes for the bytes that no path may hold. Unlike Foundation, it leaves existing escapes as they are.
    func escapedForURL(keeping extra: String) -> String {
        let bytes = Array(utf8)
        let punctuation = Array("/-._~!$&'()*+,;=:@".utf8) + extra.utf8

        var escaped: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            if byte.isLetter || byte.isDigit || punctuation.contains(byte) || bytes.escapedByte(at: index) != nil {
                escaped.append(byte)
            } else {
                escaped += String(format: "%%%02X", byte).utf8
            }
        }
        return String(utf8: escaped)
    }

    /// The bytes, with each escape decoded once. Unlike `removingPercentEncoding`, it takes a lone `%` and Latin-1.
    var unescapedBytes: [UInt8] {
        let bytes = Array(utf8)
        guard bytes.contains(UInt8(ascii: "%")) else { return bytes }

        var decoded: [UInt8] = []
        var index = 0
        while index < bytes.count {
            if let byte = bytes.escapedByte(at: index) {
                decoded.append(byte)
                index += 3
            } else {
                decoded.append(bytes[index])
                index += 1
            }
        }
        return decoded
    }
}

extension [UInt8] {
    /// What the `%XX` at an index stands for.
    fileprivate func escapedByte(at index: Int) -> UInt8? {
        guard self[index] == "%", index + 2 < count,
            let high = Character(Unicode.Scalar(self[index + 1])).hexDigitValue,
            let low = Character(Unicode.Scalar(self[index + 2])).hexDigitValue
        else { return nil }
        return UInt8(high << 4 | low)
    }
}
