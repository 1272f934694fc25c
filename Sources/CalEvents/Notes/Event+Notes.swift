import CalSupport

extension Event {
    /// Where Google and Microsoft put the link, the best first.
    private static let vendorLinkNames: [String] = [
        "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL", "X-MICROSOFT-ONLINEMEETINGEXTERNALLINK",
    ]

    /// The ``notes`` to read: HTML becomes text with its paragraphs, lists and links, and all else stays as it is.
    ///
    /// ```swift
    /// event.notes = "<p>Bring:</p><ul><li>Tea &amp; cake</li></ul>"
    /// event.plainNotes  // "Bring:\n\n• Tea & cake"
    /// ```
    public var plainNotes: String? {
        notes.map { HTMLText.plainText(of: $0) ?? $0 }
    }

    /// The web address at which to join the meeting.
    ///
    /// It comes from `CONFERENCE` or the properties of Google and Microsoft, or is the first link to a well-known
    /// service in the place, the URL or the notes. It always starts with `https://` or `http://`.
    public var meetingLink: String? {
        let conferences = otherProperties.filter { $0.name == "CONFERENCE" && !$0.hasFeature("MODERATOR") }
        let vendors = Self.vendorLinkNames.flatMap { name in otherProperties.filter { $0.name == name } }
        let properties = conferences.filter { $0.hasFeature("VIDEO") } + conferences + vendors

        if let stated = properties.lazy.compactMap(\.webLink).first {
            return stated.text
        }
        return Self.meetingLink(in: location) ?? Self.meetingLink(in: url) ?? Self.meetingLink(in: plainNotes)
    }

    private static func meetingLink(in text: String?) -> String? {
        WebLink.all(in: text ?? "").first(where: \.isMeeting)?.text
    }
}

extension EventProperty {
    fileprivate func hasFeature(_ feature: String) -> Bool {
        parameters.contains { parameter in
            let words = parameter.value.asciiUppercased.split { !$0.isLetter }
            return parameter.name == "FEATURE" && words.contains(feature[...])
        }
    }

    /// Some programs escape the commas of an address as if it were text.
    fileprivate var webLink: WebLink? {
        WebLink(value.trimmed.filter { $0 != "\\" })
    }
}
