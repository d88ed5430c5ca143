import type { Trainee } from '../formats/constants.js';
import { champion } from './champion/student.js';
import { grandmaster } from './grandmaster/student.js';
import type { Student } from './student.js';

export const STUDENTS: Record<Trainee, Student> = { champion, grandmaster };
