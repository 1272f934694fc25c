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
