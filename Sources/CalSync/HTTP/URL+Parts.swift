import CalSupport
import Foundation

extension URL {
    /// In lower case and ASCII, without a port, brackets or a final dot.
    var hostName: String {
        let host = URLComponents(url: self, resolvingAgainstBaseURL: true)?.encodedHost ?? ""
        var name = host.utf8.filter { $0 != "[" && $0 != "]" }
        if name.last == UInt8(ascii: ".") {
            name.removeLast()
        }
        return String(utf8: name).asciiLowercased
    }

    var isHTTPS: Bool { scheme?.asciiLowercased == "https" }

    /// Whether it is `http` or `https`, with a host that every parser reads alike.
    var isWebAddress: Bool {
        let host = hostName
        let isOddHost = host.isEmpty || host.containsByte { !$0.isLetter && !$0.isDigit && !"-._:".utf8.contains($0) }
        let isOddPort = port.map { !(1...65_535).contains($0) } ?? false
        return (isHTTPS || scheme?.asciiLowercased == "http") && !isOddHost && !isOddPort
    }

    /// Whether it surely names this machine.
    var isLoopback: Bool {
        let host = hostName
        guard host != "localhost", host != "::1" else { return true }
        guard host.hasPrefix("127."), let numbers = host.utf8.numbers(separatedBy: ".") else { return false }
        return numbers.count == 4 && numbers.allSatisfy { $0 < 256 }
    }

    /// The path with its escapes and its final slash.
    var spelledPath: String {
        let path = URLComponents(url: self, resolvingAgainstBaseURL: true)?.percentEncodedPath ?? ""
        guard !path.isEmpty else { return "/" }
        return path
    }

    /// The same server, with a path that starts with a slash.
    func withPath(_ path: String) -> URL? {
        guard path.utf8.first == UInt8(ascii: "/") else { return nil }
        guard var parts = URLComponents(url: self, resolvingAgainstBaseURL: true) else { return nil }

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

    /// With escapes for the bytes that no path may hold. Those that it has stay, which Foundation would double.
    func escapedForURL(keeping extra: String) -> String {
        let bytes = Array(utf8)
        let punctuation = Array("/-._~!$&'()*+,;=:@".utf8) + extra.utf8

        var escaped: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            if byte.isLetter || byte.isDigit || punctuation.contains(byte) || bytes.escapedByte(at: index) != nil {
                escaped.append(byte)
            } else {
                escaped += "%\(Int(byte).hex(paddedTo: 2, uppercase: true))".utf8
            }
        }
        return String(utf8: escaped)
    }

    /// The bytes, with each escape decoded once. They need not be UTF-8.
    var unescapedBytes: [UInt8] {
        let bytes = Array(utf8)
        guard containsByte(where: { $0 == "%" }) else { return bytes }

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
