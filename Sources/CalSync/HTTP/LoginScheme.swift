import CalSupport

/// A way to send a password.
enum LoginScheme: String, Sendable {
    case basic
    case digest

    /// Those that a `WWW-Authenticate` header offers.
    static func offered(in header: String) -> Set<LoginScheme> {
        var unquoted: [UInt8] = []
        var isQuoted = false
        var isEscaped = false
        for byte in header.utf8 {
            if isEscaped {
                isEscaped = false
            } else if byte == "\"" {
                isQuoted.toggle()
            } else if isQuoted {
                isEscaped = byte == "\\"
            } else {
                unquoted.append(byte.lowercased)
            }
        }

        let firstWords = unquoted.split { $0 == "," }.map { part in part.trimmed.prefix { !$0.isBlank } }
        return Set(firstWords.compactMap { LoginScheme(rawValue: String(utf8: $0)) })
    }
}
