import Foundation
import Testing

@testable import CalSync

struct LoginRuleTests {
    private func verdict(_ origin: String, _ target: String, allowsHTTP: Bool = false) throws -> LoginRule.Verdict {
        LoginRule(origin: try URL(web: origin), allowsHTTP: allowsHTTP).verdict(for: try URL(web: target))
    }

    @Test(arguments: [
        ("caldav.icloud.com", "p37-caldav.icloud.com:443"), ("fastmail.com", "caldav.fastmail.com"),
        ("cloud.example.org", "EXAMPLE.org."), ("cal.firm.co.uk", "dav.firm.co.uk"), ("firm.co.uk", "dav.firm.co.uk"),
        ("192.0.2.1", "192.0.2.1:8443"), ("nas", "nas"),
    ])
    func trusts(origin: String, target: String) throws {
        #expect(try verdict("https://\(origin)", "https://\(target)") == .allowed)
    }

    @Test(arguments: [
        ("example.org", "other.org"), ("cloud.example.org", "badexample.org"), ("firm.co.uk", "other.co.uk"),
        ("cloud.example.org", "example.org.other.example"), ("firm.com.au", "other.com.au"),
        ("me.duckdns.org", "you.duckdns.org"), ("192.0.2.1", "193.0.2.1"), ("127.0.0.1", "127.0.0.2"),
        ("nas", "other.nas"), ("a.b.example.org", "c.example.org"), ("example.org.", "other.org."),
        ("[2001:db8::1]", "[2001:db8::2]"), ("example.org", "example.org@other.example"),
        ("me.blogspot.com", "you.blogspot.com"), ("dav.amazonaws.com", "bucket.s3.amazonaws.com"),
    ])
    func distrusts(origin: String, target: String) throws {
        #expect(try verdict("https://\(origin)", "https://\(target)") == .otherHost)
    }

    @Test(arguments: ["localhost:5232", "127.0.0.1", "127.8.9.10", "[::1]"])
    func allowsPlainLoopback(host: String) throws {
        #expect(try verdict("http://\(host)", "http://\(host)") == .allowed)
    }

    @Test(arguments: ["example.org", "192.0.2.1", "127.0.0.1.example.org", "localhost.example.org"])
    func needsConsentForOtherPlainHosts(host: String) throws {
        #expect(try verdict("http://\(host)", "http://\(host)") == .unencrypted)
        #expect(try verdict("http://\(host)", "http://\(host)", allowsHTTP: true) == .allowed)
    }

    @Test func consentDoesNotReachThePlainNeighbour() throws {
        #expect(try verdict("http://a.example.org", "http://b.example.org", allowsHTTP: true) == .otherHost)
    }
}
