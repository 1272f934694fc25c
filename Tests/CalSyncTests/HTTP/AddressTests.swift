import Foundation
import Testing

@testable import CalSync

struct AddressTests {
    @Test(arguments: [
        ("example.org", "https://example.org", "example.org"),
        (" 127.0.0.1:5232/me/\n", "https://127.0.0.1:5232/me/", "127.0.0.1"),
        ("WEBCAL://Example.org/a b%40.ics?k=a:b@c#top", "https://Example.org/a%20b%40.ics?k=a:b@c", "example.org"),
        ("webcals://example.org/?to=http://x", "https://example.org/?to=http://x", "example.org"),
        ("http://[::1]:8080/é", "http://[::1]:8080/%C3%A9", "::1"),
        ("bücher.example", "https://xn--bcher-kva.example", "xn--bcher-kva.example"),
    ])
    func reads(typed: String, url: String, host: String) throws {
        let address = try Address(typed)
        #expect(address.url.absoluteString == url)
        #expect(address.host == host)
        #expect(address.user == nil)
    }

    @Test(arguments: ["me%40mail.example@example.org/dav", "https://me@mail.example@example.org/dav"])
    func takesTheUserOut(typed: String) throws {
        let address = try Address(typed)
        #expect(address.user == "me@mail.example")
        #expect(address.url.absoluteString == "https://example.org/dav")
    }

    @Test(arguments: [
        "https://me:s3cret@example.org", "me:s3cret@example.org", "https://me:s3cret/x@example.org", "file:///s3cret",
        "ftp://example.org/s3cret", "", "https:///s3cret", "example.org:99999", "a b/s3cret", "example.org/a\r\nb",
        "mailto:s3cret",
    ])
    func refusesWithoutQuoting(typed: String) async {
        await expectWireError(.invalidSetting) { try Address(typed) }
    }
}
