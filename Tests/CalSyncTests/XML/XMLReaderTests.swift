import CalSupport
import Testing

@testable import CalSync

struct XMLReaderTests {
    private func children(of text: String) throws -> [XMLTree] {
        var children: [XMLTree] = []
        _ = try XMLReader.read(Array(text.utf8)) { children.append($0) }
        return children
    }

    @Test func anElementWithAnUndeclaredPrefixDoesNotSpoilTheRest() throws {
        let read = try children(of: #"<r xmlns="DAV:"><a><b><c><d><x:odd/></d></c></b></a></r>"#)
        #expect(read.map(\.name) == [.dav("a")])

        // So high up, it might be an item.
        #expect(throws: (any Error).self) { try children(of: #"<r xmlns="DAV:"><x:odd/><a/></r>"#) }
    }

    @Test func readsNamespacesAndAllKindsOfText() throws {
        let read = try children(
            of: """

                <?xml version="1.0"?><x:r xmlns:x="DAV:"><x:a><b xmlns="urn:b"> <![CDATA[<é>]]>&amp;&#13;<!-- c -->
                z </b><b/></x:a></x:r>
                """)
        #expect(read.map(\.name) == [.dav("a")])
        #expect(read[0][XMLName(namespace: "urn:b", local: "b")]?.text == "<é>&\r\nz")
        #expect(read[0].children.last?.name == XMLName(namespace: "", local: "b"))
    }

    @Test func readsBackWhatWasEscaped() throws {
        let text = "a <b> & ]]> \r\n\t é" + String(repeating: "long", count: 50_000)
        #expect(try children(of: "<r><a>\((text + "\u{1}").xmlEscaped)</a></r>").first?.text == text + "\u{FFFD}")
    }

    @Test(arguments: ["", " ", "<r><a/>", "<r/><r/>", "<r>&x;</r>", "<p:r/>", "BEGIN:VCALENDAR", "<r>\u{1}</r>"])
    func refusesWhatIsNotWhole(text: String) {
        #expect(throws: XMLReader.Failure.malformed) { try children(of: text) }
    }

    @Test(arguments: [#"<!DOCTYPE r [<!ENTITY x "y">]><r>&x;</r>"#, #"<!DOCTYPE r SYSTEM "other.dtd"><r/>"#])
    func refusesADoctype(text: String) {
        #expect(throws: XMLReader.Failure.hasDoctype) { try children(of: text) }
    }

    @Test func boundsDepthAndSizes() {
        let long = String(repeating: "a", count: 100_000)
        let texts = [
            String(repeating: "<a>", count: 1000), "<r a='\(long)'/>", "<r xmlns:x='\(long.prefix(600))'/>",
            "<r><a>" + String(repeating: "<b/>", count: 100_001),
        ]
        for text in texts {
            #expect(throws: XMLReader.Failure.excessive) { try children(of: text) }
        }
    }
}
