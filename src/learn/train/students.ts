import { champion } from '../../../strategies/champion/training/student.js';
import type { Trainee } from '../../formats/constants.js';
import { grandmaster } from './grandmaster/student.js';
import type { Student } from './student.js';

export const STUDENTS: Record<Trainee, Student> = { champion, grandmaster };
