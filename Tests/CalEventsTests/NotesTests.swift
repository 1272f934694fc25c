import CalDates
import CalEvents
import Testing

struct NotesTests {
    @Test(arguments: [
        "<p>Bring:</p><ul><li>Tea &amp; cake</li></ul>": "Bring:\n\n• Tea & cake",
        "One<br>two<BR/><br><br>three\nfour": "One\ntwo\n\nthree\nfour",
        "<div>One\n  line</div>\n<div>Next&nbsp;one</div>": "One line\nNext one",
        "<ol start=3>\n<li>a<ul><li>b</ul>\n<li><p>c</p></ol>d": "3. a\n  • b\n4. c\nd",
        "<b>&auml;&#228;&#xE4;&#150;&lt;b&gt; &bogus; &#xD800; R&D</b>": "äää–<b> &bogus; \u{FFFD} R&D",
        "See <a title='>' href=\"https://example.org/?a=1&amp;b\">this</a>.": "See this (https://example.org/?a=1&b).",
        "<a href=\"mailto:bo@example.org\">bo@example.org</a>": "bo@example.org",
        "<!DOCTYPE html><style>p {}</style><!-- <b> --><p>Hi<o:p></o:p></p>": "Hi",
        "<i>Ann</i> <ann@example.org>, 1 < 2": "Ann <ann@example.org>, 1 < 2",
        "<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>": "a b\nc",
        "<pre>a\n  b</pre>": "a\n  b",
        "<P>Caf&eacute;&hellip;<script>if (a <b) {}</script> <img alt='A &amp; B'></P>": "Café… A & B",
        "<a href=https://example.org></a><br>x<!-- never closed <br>y": "https://example.org\nx",
    ])
    func htmlBecomesText(html: String, text: String) {
        #expect(event(notes: html).plainNotes == text)
    }

    @Test(arguments: [
        "if a<b and c>d", "Ann <a@example.org>", "Join<https://example.org/a>", "<3  you\n\n\n&amp;", "List<Int>", "<",
        "press <a> or <b>",
    ])
    func plainTextStays(text: String) {
        #expect(event(notes: text).plainNotes == text)
    }

    @Test(arguments: ["<", "<a href=\"", "&", "&#"])
    func whatIsNeverClosedStaysText(piece: String) {
        let text = String(repeating: piece, count: 20_000)
        #expect(event(notes: "<br>" + text).plainNotes == text)
    }

    @Test(arguments: [
        "Join (https://acme.zoom.us/j/123?pwd=a.1).": "https://acme.zoom.us/j/123?pwd=a.1",
        "https://zoom.us/download or https://meet.jit.si/Tea": "https://meet.jit.si/Tea",
        "Join<https://teams.microsoft.com/l/meetup-join/19%3a>": "https://teams.microsoft.com/l/meetup-join/19%3a",
        "<a href='https://acme.webex.com/acme/j.php?a&amp;b'>Join</a>": "https://acme.webex.com/acme/j.php?a&b",
        "https://notzoom.us/j/1 https://zoom.us.example.org/j/1 https://example.org?.zoom.us/j/1": nil,
        "https://meet.google.com/ http://": nil,
    ])
    func wellKnownLinksAreFound(notes: String, link: String?) {
        #expect(event(notes: notes).meetingLink == link)
    }

    @Test func propertiesComeBeforeThePlaceAndTheNotes() {
        var event = event(notes: "https://meet.jit.si/notes")
        event.location = "Room 4; https://meet.jit.si/place"
        #expect(event.meetingLink == "https://meet.jit.si/place")

        for name in ["X-MICROSOFT-SKYPETEAMSMEETINGURL", "X-GOOGLE-CONFERENCE", "CONFERENCE"] {
            event.otherProperties.append(EventProperty(name: name, value: "https://example.org/" + name))
            #expect(event.meetingLink == "https://example.org/" + name)
        }

        let video = EventProperty.Parameter(name: "FEATURE", value: "AUDIO,VIDEO")
        event.otherProperties += [
            EventProperty(name: "CONFERENCE", parameters: [video], value: "file:///video"),
            EventProperty(name: "CONFERENCE", parameters: [video], value: "https://example.org/video"),
        ]
        #expect(event.meetingLink == "https://example.org/video")
    }

    private func event(notes: String) -> Event {
        var event = Event("Tea", start: .allDay(Day(2014, 9, 2)))
        event.notes = notes
        return event
    }
}
