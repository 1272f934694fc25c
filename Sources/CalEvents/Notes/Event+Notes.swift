import CalSupport

extension Event {
    /// Where Google and Microsoft put the link, the best first.
    private static let vendorLinkNames = [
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
            let words = parameter.value.uppercased().split { !$0.isLetter }
            return parameter.name == "FEATURE" && words.contains(feature[...])
        }
    }

    /// Some programs escape the commas of an address as if it were text.
    fileprivate var webLink: WebLink? {
        WebLink(value.trimmed.filter { $0 != "\\" })
    }
}

/// An `http` or `https` address.
private struct WebLink {
    /// The domains of meeting services, and how the paths of their meetings start.
    private static let meetingPaths: [String: [String]] = [
        "zoom.us": ["j/", "my/", "w/", "s/", "wc/"],
        "zoom.com": ["j/", "my/", "w/", "s/", "wc/"],
        "zoomgov.com": ["j/", "my/", "w/", "s/", "wc/"],
        "meet.google.com": [""],
        "teams.microsoft.com": ["l/meetup-join/", "meet/"],
        "teams.microsoft.us": ["l/meetup-join/", "meet/"],
        "teams.live.com": ["meet/"],
        "webex.com": ["meet/", "join/", "wbxmjs/joinservice/"],
        "meet.jit.si": [""],
        "8x8.vc": [""],
        "whereby.com": [""],
        "meet.goto.com": [""],
        "gotomeeting.com": ["join/"],
        "chime.aws": [""],
        "facetime.apple.com": ["join"],
    ]
    private static let delimiters: Set<UInt8> = Set("<>\"\\".utf8)
    /// What ends a sentence or a bracket, rather than an address.
    private static let punctuation: Set<UInt8> = Set(".,;:!?)]'".utf8)

    let text: String
    private let host: String
    /// All after the host's slash.
    private let path: String

    init?(_ text: String) {
        let parts = text.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        guard parts.count >= 3, ["http:", "https:"].contains(parts[0].lowercased()), parts[1].isEmpty else {
            return nil
        }
        guard !parts[2].isEmpty, !text.unicodeScalars.contains(where: { $0.isControl || $0 == " " }) else { return nil }

        self.text = text
        host = parts[2].lowercased()
        path = String(parts.dropFirst(3).first ?? "")
    }

    /// The addresses in running text.
    static func all(in text: String) -> [WebLink] {
        let words = Array(text.utf8).split { $0 <= .space || $0 >= 0x7F || delimiters.contains($0) }
        return words.compactMap { word in
            guard let start = word.indices.first(where: { startsWithScheme(word[$0...]) }) else { return nil }
            guard let last = word.lastIndex(where: { !punctuation.contains($0) }) else { return nil }
            return WebLink(String(utf8: word[start...last]))
        }
    }

    /// Whether it leads into a meeting of a well-known service.
    var isMeeting: Bool {
        let isPlainHost = host.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == "." || $0 == "-" }
        guard isPlainHost, !path.isEmpty else { return false }

        // Webex puts the name of the customer's site first.
        if isIn("webex.com"), path.split(separator: "/").dropFirst().first?.hasPrefix("j.php") == true {
            return true
        }
        return Self.meetingPaths.contains { domain, starts in isIn(domain) && starts.contains(where: path.hasPrefix) }
    }

    private func isIn(_ domain: String) -> Bool {
        host == domain || host.hasSuffix("." + domain)
    }

    private static func startsWithScheme(_ bytes: ArraySlice<UInt8>) -> Bool {
        bytes.starts(with: "https://".utf8) || bytes.starts(with: "http://".utf8)
    }
}
