import CalSupport
import Foundation

/// Where a login may go: to the host that the user named and, over `https`, to hosts under its parent domain.
struct LoginRule: Sendable {
    enum Verdict: Sendable {
        case allowed
        case otherHost
        case unencrypted
    }

    /// Under a country's domain, these are open to anyone, as in `co.uk`.
    private static let registryLabels: Set<String> = [
        "ac", "ad", "asn", "asso", "biz", "co", "com", "ed", "edu", "eu", "firm", "gen", "go", "gob", "gouv", "gov",
        "govt", "gr", "gv", "id", "in", "ind", "info", "int", "lg", "ltd", "me", "mil", "my", "name", "ne", "net",
        "nhs", "nom", "or", "org", "pe", "plc", "pp", "priv", "pro", "re", "sch", "school", "tm", "waw", "web",
    ]
    /// Dynamic DNS and hosting services, where the next host is a stranger's.
    private static let sharedDomains: Set<String> = [
        "appspot.com", "azurewebsites.net", "cloudfront.net", "ddns.net", "ddnss.de", "dedyn.io", "diskstation.me",
        "dscloud.me", "duckdns.org", "dyndns.org", "dynu.net", "dynv6.net", "eu.org", "fly.dev", "freeboxos.fr",
        "freeddns.org", "github.io", "gitlab.io", "herokuapp.com", "hopto.org", "mooo.com", "myds.me", "myfritz.net",
        "myqnapcloud.com", "netlify.app", "ngrok-free.app", "ngrok.app", "ngrok.io", "nip.io", "no-ip.biz",
        "no-ip.org", "noho.st", "nohost.me", "onrender.com", "pages.dev", "s3.amazonaws.com", "spdns.de", "sslip.io",
        "synology.me", "sytes.net", "trycloudflare.com", "ts.net", "uber.space", "vercel.app", "workers.dev",
        "ynh.fr", "zapto.org",
    ]

    private let host: String
    /// The domain whose hosts are trusted too.
    private let domain: String?
    private let allowsHTTP: Bool

    init(origin: URL, allowsHTTP: Bool) {
        host = origin.hostName
        domain = Self.trustedDomain(of: host)
        self.allowsHTTP = allowsHTTP
    }

    func verdict(for url: URL) -> Verdict {
        let target = url.hostName
        guard target != host else {
            guard url.isHTTPS || url.isLoopback || allowsHTTP else { return .unencrypted }
            return .allowed
        }

        guard url.isHTTPS, let domain, target == domain || target.hasSuffix("." + domain) else { return .otherHost }
        return .allowed
    }

    /// The parent domain or, where anyone can have a name under that, the host's own.
    private static func trustedDomain(of host: String) -> String? {
        let labels = host.fields(separatedBy: ".")
        let isNumeric = host.contains(":") || labels.last?.utf8.first?.isDigit == true
        guard !isNumeric else { return nil }

        let candidates = [Array(labels.dropFirst()), labels]
        return candidates.first { !isPublicSuffix($0) }?.joined(separator: ".")
    }

    private static func isPublicSuffix(_ labels: [String]) -> Bool {
        guard labels.count > 1 else { return true }

        let isUnderCountry = labels.count == 2 && labels[1].utf8.count == 2
        return isUnderCountry && registryLabels.contains(labels[0])
            || sharedDomains.contains(labels.joined(separator: "."))
    }
}
