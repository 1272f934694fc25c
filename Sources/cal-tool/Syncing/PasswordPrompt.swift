import CalSupport
import CalTerminal
import Foundation
import Synchronization

/// Asks for a password on the controlling terminal, wherever standard input and output go.
final class PasswordPrompt: Sendable {
    /// A terminal whose echo is off, with the settings to go back to.
    private struct Silenced {
        let terminal: OpenFile
        let settings: TerminalSettings
    }

    /// The most that a terminal holds of one line.
    private static let maxLineLength = 4096

    private let silenced: Mutex<Silenced?> = Mutex(nil)
    private let queue = DispatchQueue(label: "password prompt")

    /// `nil` if there is no terminal, or nothing was typed.
    func ask(_ question: String) async -> String? {
        await withCheckedContinuation { continuation in
            queue.async { continuation.resume(returning: self.readAnswer(to: question)) }
        }
    }

    /// Gives the terminal back as it was found. Any thread may call this, at any time.
    func restore() {
        silenced.withLock { silenced in
            guard let found = silenced else { return }
            silenced = nil

            // Half a password must not be left for the shell to read.
            found.settings.apply(to: found.terminal, flushing: true)
            try? found.terminal.write([.lineFeed])
        }
    }

    private func readAnswer(to question: String) -> String? {
        guard let terminal = try? OpenFile("/dev/tty", flags: O_RDWR) else { return nil }
        defer { terminal.close() }

        guard terminal.isInForeground == true, silence(terminal) else { return nil }
        defer { restore() }

        try? terminal.write(Array(question.printable.utf8))
        guard let line = try? terminal.read(upTo: Self.maxLineLength) else { return nil }

        let answer = line.prefix { !$0.isLineEnd }
        return answer.isEmpty ? nil : String(utf8: answer)
    }

    private func silence(_ terminal: OpenFile) -> Bool {
        guard let settings = TerminalSettings(of: terminal) else { return false }

        // After Ctrl-Z the shell would turn the echo on again, and Ctrl-\ would leave it off.
        let silent = settings.silent.withoutSuspendAndQuit(on: terminal)

        return silenced.withLock { silenced in
            silenced = Silenced(terminal: terminal, settings: settings)
            return silent.apply(to: terminal, flushing: true)
        }
    }
}

/// The page of an OAuth login, on the command line.
enum LoginPage {
    /// Prints and opens the page, and returns the line that is then typed, or `nil` if standard input ends.
    static func show(_ page: URL, environment: [String: String]) async throws -> String? {
        let text = """
            Log in at this address:

            \(page.absoluteString)

            If the browser is on another machine, it ends on a page that does not load. Paste that page's address here.

            """
        try? OpenFile.standardError.write(Array(text.utf8))
        if ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY"].contains(where: { !environment[$0, default: ""].isEmpty }) {
            try? Desktop(environment: environment).open(link: page.absoluteString)
        }

        return try await Background.run {
            var input = pollfd(fd: OpenFile.standardInput.descriptor, events: Int16(POLLIN), revents: 0)
            while true {
                try Cancellation.check()
                guard poll(&input, 1, 100) > 0 else { continue }
                guard OpenFile.standardInput.isInForeground != false,
                    let bytes = try? OpenFile.standardInput.read(upTo: 1 << 16), !bytes.isEmpty
                else { return nil }

                let line = String(utf8: bytes).trimmingCharacters(in: .whitespacesAndNewlines)
                if !line.isEmpty {
                    return line
                }
            }
        }
    }
}
