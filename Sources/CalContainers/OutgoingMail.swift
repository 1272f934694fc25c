import CalSupport
import Foundation

#if Mail
    import CGMime
#endif

/// A mail with a text, and an iCalendar message as its alternative (RFC 6047).
package struct OutgoingMail {
    private let sender: Mailbox
    private let recipients: [Mailbox]
    private let subject: String
    private let date: Date
    private let secondsFromUTC: Int
    private let id = UUID()

    package init(from sender: Mailbox, to recipients: [Mailbox], subject: String, date: Date, secondsFromUTC: Int) {
        self.sender = sender
        self.recipients = recipients
        self.subject = subject
        self.date = date
        self.secondsFromUTC = secondsFromUTC
    }

    /// The headers and both parts, in ASCII with line feeds.
    package func text(body: String, calendar: String, method: String) throws(ContainerError) -> String {
        #if Mail
            // A lone dot ends the mail for sendmail, and "From " starts the next one in an mbox.
            let readable = text(body, encodedAs: GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE, calendar, method)
            guard readable.contains("\n.") || readable.contains("\nFrom ") else { return readable }
            return text(body, encodedAs: GMIME_CONTENT_ENCODING_BASE64, calendar, method)
        #else
            throw .missingTrait("Mail")
        #endif
    }
}

/// One plain mail address, and the name that is shown for it.
package struct Mailbox {
    private static let maxAddressLength = 254

    let name: String
    let address: String

    /// Narrower than RFC 5322: a mail server may take `|`, `/`, `!` or `%` for a program, a file or a route.
    package init?(name: String, address: String) {
        let halves = address.utf8.split(omittingEmptySubsequences: false) { $0 == "@" }
        guard halves.count == 2, address.utf8.count <= Self.maxAddressLength, !address.hasPrefix("-"),
            Self.isDotted(halves[0], allowing: "+-_'=#&*~$"), Self.isDotted(halves[1], allowing: "-")
        else { return nil }

        self.name = name == address ? "" : name
        self.address = address
    }

    private static func isDotted(_ text: Substring.UTF8View, allowing punctuation: String) -> Bool {
        text.split(omittingEmptySubsequences: false) { $0 == "." }.allSatisfy { word in
            !word.isEmpty && word.allSatisfy { $0.isLetter || $0.isDigit || punctuation.utf8.contains($0) }
        }
    }
}

#if Mail
    extension OutgoingMail {
        /// Neither quoted-printable nor base64 can give `=_`, so no text can end a part.
        private static let boundary = "=_calkit"

        private func text(
            _ body: String, encodedAs encoding: GMimeContentEncoding, _ calendar: String, _ method: String
        ) -> String {
            GMime.initialize()
            let message = g_mime_message_new(0)
            defer { g_object_unref(message) }
            setHeaders(of: message)

            let alternatives = g_mime_multipart_new_with_subtype("alternative")
            defer { g_object_unref(alternatives) }
            g_mime_multipart_set_boundary(alternatives, Self.boundary)
            Self.add(body + "\n", as: "plain", encoding: encoding, to: alternatives)
            Self.add(
                calendar, as: "calendar", method: method, encoding: GMIME_CONTENT_ENCODING_BASE64, to: alternatives)
            g_mime_message_set_mime_part(message, calkit_as_object(alternatives))

            let text: UnsafeMutablePointer<CChar> = g_mime_object_to_string(calkit_as_object(message), nil)
            defer { g_free(text) }
            return String(cString: text)
        }

        private func setHeaders(of message: UnsafeMutablePointer<GMimeMessage>?) {
            Self.add([sender], to: g_mime_message_get_from(message))
            Self.add(recipients, to: g_mime_message_get_to(message))

            // GMime's own ID would name this host.
            g_mime_message_set_message_id(
                message, "\(id.uuidString.lowercased())@\(sender.address.split(separator: "@")[1])")

            // GMime passes on what looks like an encoded word, which a reader would decode, even to a line break.
            let plainSubject = subject.printable.replacingOccurrences(of: "=?", with: "= ?", options: .literal)
            g_mime_message_set_subject(message, plainSubject, "UTF-8")

            // GLib has no dates outside the years 1 to 9999. A mail server adds the header where it is missing.
            guard let utc = g_date_time_new_from_unix_utc(Int(date.timeIntervalSince1970)) else { return }
            defer { g_date_time_unref(utc) }
            let zone = g_time_zone_new_offset(Int32(secondsFromUTC))
            defer { g_time_zone_unref(zone) }
            guard let local = g_date_time_to_timezone(utc, zone) else { return }
            defer { g_date_time_unref(local) }
            g_mime_message_set_date(message, local)
        }

        private static func add(_ mailboxes: [Mailbox], to header: UnsafeMutablePointer<InternetAddressList>?) {
            // GMime writes the header anew after each change, so the addresses are gathered first.
            let list = internet_address_list_new()
            defer { g_object_unref(list) }

            for mailbox in mailboxes {
                // In a name, GMime does not even escape the `=` of `=0A`. A full-width one means nothing to a reader.
                let name = mailbox.name.printable.replacingOccurrences(of: "=", with: "＝", options: .literal)
                let address = internet_address_mailbox_new(name, mailbox.address)
                defer { g_object_unref(address) }
                internet_address_set_charset(address, "UTF-8")
                internet_address_list_add(list, address)
            }
            internet_address_list_append(header, list)
        }

        private static func add(
            _ text: String, as subtype: String, method: String? = nil, encoding: GMimeContentEncoding,
            to multipart: UnsafeMutablePointer<GMimeMultipart>?
        ) {
            let stream = g_mime_stream_mem_new_with_buffer(text, text.utf8.count)
            defer { g_object_unref(stream) }
            let content = g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT)
            defer { g_object_unref(content) }
            let part = g_mime_part_new_with_type("text", subtype)
            defer { g_object_unref(part) }

            g_mime_object_set_content_type_parameter(calkit_as_object(part), "charset", "UTF-8")
            if let method {
                g_mime_object_set_content_type_parameter(calkit_as_object(part), "method", method)
            }
            g_mime_part_set_content(part, content)
            g_mime_part_set_content_encoding(part, encoding)
            g_mime_multipart_add(multipart, calkit_as_object(part))
        }
    }
#endif
