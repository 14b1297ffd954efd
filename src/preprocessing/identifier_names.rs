//! Classifies a column's name by what its values would identify.
//!
//! The word lists are in lowercase without accents. They cover English, German, Dutch, French,
//! Spanish, Portuguese and Italian, and the commonest words of Polish, Russian, Chinese and Japanese.

use crate::input::tokenize_name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The people of whom a table often has several rows each.
const PERSON_NOUNS: &str = "customer cust client user member patient participant person employee \
    emp student subscriber visitor borrower applicant respondent guest buyer shopper donor \
    cardholder policyholder passenger player driver worker learner candidate individual login \
    kunde benutzer nutzer mitarbeiter mitglied teilnehmer personal schuler klant gebruiker \
    medewerker utilisateur employe salarie abonne adherent eleve etudiant cliente paciente usuario \
    empleado alumno estudiante socio persona funcionario aluno pessoa paziente utente dipendente \
    klient klienta pacjent pacjenta клиент клиента пациент пациента пользователь пользователя \
    客户 用户 患者 会员 员工 顧客 会員 社員";

/// The other entities. Alone, these words also name categories and measurements.
const OBJECT_NOUNS: &str = "account acct acc device machine sensor meter serial household family \
    subject subj vehicle card cc policy session asset equipment unit engine animal \
    konto gerat geraet maschine serie haushalt fahrzeug vertrag rekening apparaat compte appareil \
    menage cuenta dispositivo maquina hogar tarjeta poliza conta cartao conto \
    счет счета 账户 设备 口座";

/// The people who handle rows. Such a column is excluded only if it holds their names.
const ROLE_NOUNS: &str = "doctor physician surgeon nurse agent owner manager author contact rep \
    salesperson teacher operator technician assignee reviewer sender recipient holder arzt medico \
    medecin vendedor";

/// The ordinary categories, which stay features even if they are given as codes.
const CATEGORY_NOUNS: &str = "product prod item sku stock article part material model brand category \
    cat type class status group segment store shop branch dept department region country state \
    city county district area zone location station airport origin dest destination route flight \
    carrier airline zip zipcode postal postcode campaign channel plan version error diagnosis \
    procedure drug course movie game team week month period quarter produkt artikel filiale plz \
    postleitzahl produit magasin producto produto prodotto articulo tienda loja categoria cep \
    municipio ciudad cidade stadt ville pais";

/// The words that make an identifier of any noun.
const ID_WORDS: &str = "id uid uuid guid identifier identifiant identificador nummer nr";

/// The words that make an identifier only of an entity's noun.
const CODE_WORDS: &str = "numero code codigo codice cod key ref reference hash \
    token serial sn kennung номер код 编号 号 番号";

/// The words that make an identifier after an entity's noun, and often a count before it.
const NUMBER_WORDS: &str = "no num number nbr";

const NAME_WORDS: &str = "name fullname nombre nom nome naam имя 姓名 名";

/// The complete names of identifiers of entities.
const ENTITY_ID_NAMES: &str = "ssn mrn iban imei imsi msisdn vin cpf dni nif subjid usubjid \
    matricule matricula 账号";

/// The complete names of columns of given names or surnames, which many people share.
const NAME_PART_NAMES: &str = "firstname lastname surname forename givenname familyname middlename \
    maidenname fname lname vorname nachname familienname voornaam achternaam prenom nomdefamille \
    apellido apellidos sobrenome cognome nazwisko фамилия";

/// The complete names of columns of full names.
const FULL_NAME_NAMES: &str = "fullname nombrecompleto nomecompleto nomcomplet фио 姓名 氏名";

const PHONE_STEMS: &str = "phone telefon telefoon mobil celular cellulare handy телефон 电话 電話";
const PHONE_TOKENS: &str = "tel fax cell movil portable whatsapp";

/// The words that end in `id` without denoting an ID.
const NON_ID_ENDINGS: &str = "aid bid acid quid fluid solid valid grid lipid humid oroid eroid \
    void rapid covid hybrid";

const PREPOSITIONS: &str = "de du del do da di of the";

/// The letters that join the parts of a compound, as in `Kundennummer`.
const COMPOUND_LINKS: [&str; 4] = ["", "n", "en", "s"];

/// A shorter noun ends other words by chance.
const MIN_SUFFIX_LENGTH: usize = 5;

/// The kind of entity that a name denotes, in order of preference for grouping rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntityKind {
    Person,
    Object,
    Unknown,
}

/// The meaning of a column's name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NameKind {
    /// Such as `customer_id`, `Kundennummer` or `patient_name`.
    EntityId(EntityKind),
    /// Such as `patient` or `device`.
    EntityNoun(EntityKind),
    /// Such as `surname`.
    NamePart,
    /// Such as `name` or `doctor`, which can hold the names of people.
    PossibleName,
    /// Such as `phone`.
    Phone,
    /// Such as `product_id` or `airport`.
    Category,
    /// The ID of something that no list has, such as `ORDERID`.
    OtherId,
    Other,
}

/// Returns the meaning of the column name `name`.
pub fn classify_name(name: &str) -> NameKind {
    let unaccented_name: String = name.nfd().filter(|&mark| !is_combining_mark(mark)).collect();
    let mut tokens = tokenize_name(&unaccented_name);
    let full_compound = tokens.concat();
    tokens.retain(|token| !contains_word(PREPOSITIONS, token));
    // Leading tokens only qualify the rest, as in `primary_customer_id`.
    let compounds: Vec<String> = (0..tokens.len()).map(|index| tokens[index..].concat()).collect();
    let has_compound = |words| compounds.iter().any(|compound| contains_word(words, compound));
    let has_id_of = |nouns, markers: &[&str]| {
        let is_id = |text: &String| markers.iter().any(|words| is_compound(text, nouns, words));
        compounds.iter().any(is_id)
    };
    let is_exactly = |words| contains_word(words, &full_compound);
    let has_number_of = |nouns| {
        let mut stems = compounds.iter().flat_map(|text| {
            NUMBER_WORDS.split(' ').filter_map(move |marker| text.strip_suffix(marker))
        });
        stems.any(|stem| contains_word(nouns, stem))
    };
    // Only its values tell whether `num_client` is an ID or a count.
    let is_noun = |nouns| is_exactly(nouns) || is_compound(&full_compound, nouns, NUMBER_WORDS);

    if has_compound(NAME_PART_NAMES) || is_exactly(NAME_PART_NAMES) {
        NameKind::NamePart
    } else if has_id_of(PERSON_NOUNS, &[ID_WORDS, CODE_WORDS, NAME_WORDS])
        || has_number_of(PERSON_NOUNS)
        || is_exactly(FULL_NAME_NAMES)
    {
        NameKind::EntityId(EntityKind::Person)
    } else if has_id_of(OBJECT_NOUNS, &[ID_WORDS, CODE_WORDS])
        || has_number_of(OBJECT_NOUNS)
        || has_compound(ENTITY_ID_NAMES)
    {
        NameKind::EntityId(EntityKind::Object)
    } else if is_exactly(ID_WORDS) {
        NameKind::EntityId(EntityKind::Unknown)
    } else if is_noun(PERSON_NOUNS) {
        NameKind::EntityNoun(EntityKind::Person)
    } else if is_noun(OBJECT_NOUNS) {
        NameKind::EntityNoun(EntityKind::Object)
    } else if is_phone_name(&tokens) {
        NameKind::Phone
    } else if is_exactly(NAME_WORDS)
        || has_compound(ROLE_NOUNS)
        || has_id_of(ROLE_NOUNS, &[NAME_WORDS])
    {
        NameKind::PossibleName
    } else if tokens.iter().any(|token| is_category_word(token))
        || has_id_of(CATEGORY_NOUNS, &[ID_WORDS, CODE_WORDS])
    {
        NameKind::Category
    } else if has_id_affix(name) {
        NameKind::OtherId
    } else {
        NameKind::Other
    }
}

/// Returns whether `name` starts or ends with a word such as `id`, with or without a separator.
pub fn has_id_affix(name: &str) -> bool {
    let tokens = tokenize_name(name);
    let has_ending = |words: &str| {
        tokens.last().is_some_and(|token| words.split(' ').any(|word| token.ends_with(word)))
    };
    tokens.first().is_some_and(|token| token == "id")
        || (has_ending(ID_WORDS) && !has_ending(NON_ID_ENDINGS))
}

/// Returns whether the space-separated `words` include `word`.
pub fn contains_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|candidate| candidate == word)
}

/// Returns whether `word` is a category's noun, or ends in a long one, as `pulocation` does.
fn is_category_word(word: &str) -> bool {
    CATEGORY_NOUNS
        .split(' ')
        .any(|noun| word == noun || (noun.len() >= MIN_SUFFIX_LENGTH && word.ends_with(noun)))
}

/// Returns whether the last word of a name, apart from `number` and digits, denotes a phone.
fn is_phone_name(tokens: &[String]) -> bool {
    let words = tokens.iter().map(|token| token.trim_end_matches(char::is_numeric));
    let is_number_word = |word: &str| {
        word.is_empty() || [NUMBER_WORDS, ID_WORDS].iter().any(|words| contains_word(words, word))
    };
    words.rev().find(|word| !is_number_word(word)).is_some_and(|word| {
        contains_word(PHONE_TOKENS, word) || PHONE_STEMS.split(' ').any(|stem| word.contains(stem))
    })
}

/// Returns whether `text` joins one of `nouns` and one of `markers`, in either order.
fn is_compound(text: &str, nouns: &str, markers: &str) -> bool {
    let is_linked_noun = |stem: &str| {
        let mut unlinked_stems = COMPOUND_LINKS.iter().filter_map(|link| stem.strip_suffix(link));
        unlinked_stems.any(|noun| contains_word(nouns, noun))
    };
    markers.split(' ').any(|marker| {
        text.strip_suffix(marker).is_some_and(is_linked_noun)
            || text.strip_prefix(marker).is_some_and(|noun| contains_word(nouns, noun))
    })
}
