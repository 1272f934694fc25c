import CPSL
import CalSupport
import Foundation

/// What proves who the user is. Printing or dumping it shows no secret.
enum Credential: Sendable, CustomStringConvertible, CustomReflectable {
    case password(user: String, String)
    case token(String)
    case oauth(OAuthTokens)

    var description: String {
        switch self {
        case .password(let user, _): "the password of \(user)"
        case .token, .oauth: "a token"
        }
    }

    var customMirror: Mirror { Mirror(self, children: [:]) }
}

/// Where a login may go: to the host that the user named and, over `https`, to hosts under its parent domain.
struct LoginRule: Sendable {
    enum Verdict: Sendable {
        case allowed
        case otherHost
        case unencrypted
    }

    /// The newer of the system's list of public suffixes and libpsl's own. It is never changed or freed.
    private nonisolated(unsafe) static let publicSuffixes = psl_latest(nil)

    private let host: String
    private let allowsHTTP: Bool

    init(origin: URL, allowsHTTP: Bool) {
        host = origin.hostName
        self.allowsHTTP = allowsHTTP
    }

    func verdict(for url: URL) -> Verdict {
        if url.hostName == host {
            return url.isHTTPS || url.isLoopback || allowsHTTP ? .allowed : .unencrypted
        }
        return url.isHTTPS && isUnderParentDomain(url.hostName) ? .allowed : .otherHost
    }

    /// Both hosts must have one owner, which is not so under a public suffix such as `co.uk` or `duckdns.org`.
    private func isUnderParentDomain(_ target: String) -> Bool {
        guard let domain = Self.registrableDomain(of: host), domain == Self.registrableDomain(of: target) else {
            return false
        }
        return ".\(target)".hasSuffix(host.drop { $0 != "." })
    }

    /// Gives `nil` for an IP address or a public suffix.
    private static func registrableDomain(of host: String) -> String? {
        let isNumeric = host.contains(":") || host.split(separator: ".").last?.first?.isNumber == true
        guard !isNumeric else { return nil }

        // The result points into the argument.
        return host.withCString { psl_registrable_domain(publicSuffixes, $0).map { String(cString: $0) } }
    }
}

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
