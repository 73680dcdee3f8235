//! The names that people usually give to columns.

/// In English, German, French, Spanish, Portuguese, Italian, Dutch, Polish and Russian. Words that
/// are often data, such as `Mark` and `no`, are left out.
const NAMES: &str = "\
    name names surname firstname lastname username id nr number student students pupil player \
    team author email e-mail class group date timestamp board boards level room puzzle problem \
    task question exercise position fen tiles move moves answer answers response solution result \
    score points marks grade length distance comment description category difficulty title \
    vorname nachname nummer schüler schülerin spieler klasse gruppe datum brett raum rätsel \
    aufgabe frage stellung zug züge antwort lösung ergebnis punkte länge \
    nom prénom numéro élève étudiant joueur classe niveau problème coup coups réponse résultat \
    nombre apellido apellidos número alumno estudiante jugador fecha tablero nivel pregunta \
    jugada movimientos respuesta solución resultado puntos \
    nome aluno pergunta resposta cognome studente alunno livello domanda mosse risposta soluzione \
    naam voornaam achternaam leerling vraag zetten antwoord oplossing \
    imię nazwisko uczeń pytanie ruchy odpowiedź \
    имя фамилия фио номер ученик задача вопрос ходы ответ решение";

/// These may stand beside a name, as in `Full name`.
const QUALIFIERS: &str = "full first last given family user best correct expected final your of";

pub fn is_usual(text: &str) -> bool {
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let text = text.to_lowercase();
    let words = text.split(|it: char| it.is_whitespace() || it == '_' || it == '.');
    let mut words = words.filter(|word| !word.is_empty() && !is_in(QUALIFIERS, word)).peekable();
    words.peek().is_some() && words.all(|word| is_in(NAMES, word))
}
